"""Results and transcripts as .xlsx workbooks."""
