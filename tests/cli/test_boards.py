import json
import os
import zipfile

import pytest

from tests.sheets.workbooks import workbook_of
from tests.support.commands import call, complaint


def simulated(*arguments):
    result = call("simulate", "--games", 100, "--seed", "boards", "--json", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("5 100\n20 250", [5, 100, 20, 250]),
        ("£1 £5 £1,000", [1, 5, 1000]),
        ("$1 €5; ¥20.50, ₹7", [1, 5, 20.5, 7]),
        ("001 005 050 100", [1, 5, 50, 100]),
        ("100,250,500,", [100, 250, 500]),
        ("2026 5 10", [2026, 5, 10]),
        ("1p 50p £1", [0.01, 0.5, 1]),
    ],
    ids=ascii,
)
def test_the_prizes_flag_is_a_list_of_amounts_and_sets_no_currency(tmp_path, text, amounts):
    (board := tmp_path / "board.txt").write_text(json.dumps({"prizes": amounts}))
    assert simulated("--prizes", text) == simulated("--board", board)


def test_the_prizes_flag_keeps_the_currency_of_the_format_or_the_file(tmp_path):
    (board := tmp_path / "board.json").write_text('{"currency": "CAD"}')
    assert simulated("--prizes", "$1 $2 $3", "--board", board)["currency"] == "CAD"
    assert simulated("--prizes", "$1 $2 $3", "--format", "uk")["currency"] == "GBP"


@pytest.mark.parametrize(
    ("text", "item"), [("5 10 1 000", "000"), ("Cake 5 10 20", "Cake"), ("1 2 5k", "5k")]
)
def test_the_prizes_flag_names_what_is_no_amount(text, item):
    assert f"({item})" in complaint("simulate", "--prizes", text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_read_a_sheet_as_the_server_does(tmp_path, encoding):
    (file := tmp_path / "Board.CSV").write_text(
        "Preis;Betrag\nKeks;2,50 €\nTee;2,50 €\nSaft;2,50 €\n", encoding
    )
    result = call("simulate", "--board", file, "--games", 2, "--json")
    assert [json.loads(result.stdout)[name] for name in ("mean", "currency")] == [2.5, "EUR"]
    assert "line 1 is skipped as a heading" in result.stderr
    file.write_text("₹5\n₹1 crore\n₹7", encoding)
    assert 'line 2 (₹1 crore): "crore" may change' in complaint("simulate", "--board", file)


def test_a_file_of_another_kind_is_told_what_to_be_saved_as(tmp_path):
    with zipfile.ZipFile(board := tmp_path / "board.xlsx", "w") as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
    assert "Save it as an Excel workbook" in complaint("simulate", "--board", board)


@pytest.mark.parametrize("command", [["play", "deal"], ["simulate"]])
@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", "\r\n".encode("utf-16")])
def test_an_empty_board_file_is_an_error(tmp_path, command, content):
    (board := tmp_path / "board.json").write_bytes(content)
    assert "board.json is empty" in complaint(*command, "--board", board)


def test_an_empty_board_file_will_do_if_it_need_not_hold_the_board(tmp_path):
    (board := tmp_path / "board.json").touch()
    assert simulated("--board", board, "--prizes", "7 7 7")["mean"] == 7
    assert simulated("--board", board, "--format", "uk")["currency"] == "GBP"
    assert simulated("--board", os.devnull, "--format", "ten-case") == simulated("--board", os.devnull)


def test_a_doubt_over_columns_offers_the_flags_that_settle_it(tmp_path):
    (board := tmp_path / "board.csv").write_text("Prize,Amount,Count\nKite,7,3\nMug,7,2\nRadio,7,1\n")
    said = complaint("simulate", "--board", board)
    assert "--amount-column N" in said
    assert "2 is Amount (7 / 7 / 7); 3 is Count (3 / 2 / 1)" in said
    assert json.loads(call("simulate", "--board", board, "--amount-column", 2, "--json").stdout)["mean"] == 7
    shown = call("play", "deal", "--board", board, "--amount-column", 2, "--label-columns", "1 3").stdout
    assert "Kite, 3" in shown


def test_the_column_flags_need_a_sheet_that_has_those_columns(tmp_path):
    (board := tmp_path / "board.csv").write_text("Kite,5\nMug,8\nRadio,40\n")
    assert "last column is 2" in complaint("simulate", "--board", board, "--amount-column", 3)
    assert "numbers of columns" in complaint("simulate", "--board", board, "--label-columns", "Prize")
    assert "need a sheet" in complaint("simulate", "--amount-column", 1)


def test_a_sheet_takes_a_locale_and_a_currency(tmp_path):
    (board := tmp_path / "board.csv").write_text("Tasse;50\nRad;1.000\nAuto;10.000\n")
    flags = ("--board", board, "--locale", "de", "--currency", "EUR")
    assert simulated(*flags) == simulated("--prizes", "50 1000 10000") | {"currency": "EUR"}
    assert "€7" in call("play", "deal", "--prizes", "1 3 7", "--currency", "EUR").stdout


def test_a_workbook_is_a_board_and_each_of_its_questions_has_a_flag(tmp_path):
    rows = [["Pen", 5], ["Mug", 8], ["Cap", 40], ["Total", 53]]
    (board := tmp_path / "board.xlsx").write_bytes(workbook_of(Notes=[["Bring tape"]], Prizes=rows))
    assert "Answer with --worksheet NAME" in complaint("simulate", "--board", board)
    chosen = ("--board", board, "--worksheet", "Prizes")
    assert "--keep-lines 4 to read it as 53, or --skip-lines 4" in complaint("simulate", *chosen)
    assert simulated(*chosen, "--skip-lines", 4) == simulated("--prizes", "5 8 40")
    assert simulated(*chosen, "--keep-lines", 4) == simulated("--prizes", "5 8 40 53")
    (board := tmp_path / "board.csv").write_text("10;20\n30;60")
    assert simulated("--board", board, "--all-columns") == simulated("--prizes", "10 20 30 60")
