"""Turns pasted text, a CSV file or a workbook into rows. What the rows mean is for the caller to say."""
