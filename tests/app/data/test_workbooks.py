"""Workbooks that pandas, openpyxl, XlsxWriter and odfpy write give the values that they show."""

import datetime as dt

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from benchmarks.generated_inputs import ods_file, xlsx_file
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from peers.table_files import put, question, refusal, table, zipped

WRITERS = {"openpyxl": "t.xlsx", "xlsxwriter": "t.xlsx", "odf": "t.ods"}
FRAME = pd.DataFrame(
    {
        "name": ["Müller & <Söhne>", "two  spaces\nand a line", None],
        "zip": ["00123", "08540", "10115"],
        "account": [123456789012345, 10**15, -7],
        "price": [0.1, 1234.5, 1e-7],
        "paid": [True, False, True],
        "day": [dt.date(2031, 4, 30), dt.date(1999, 12, 31), dt.date(2032, 2, 29)],
        "at": pd.to_datetime(["2031-04-30 17:05:09", "2031-05-01 00:00:00", "1950-01-02 23:59:59"]),
    }
)
CELLS = [
    list(FRAME),
    ["Müller & <Söhne>", "00123", "123456789012345", "0.1", "true", "2031-04-30"],
    ["two  spaces\nand a line", "08540", "1000000000000000", "1234.5", "false", "1999-12-31"],
    ["", "10115", "-7", "1e-07", "true", "2032-02-29"],
]
for row, at in zip(
    CELLS[1:], ["2031-04-30 17:05:09", "2031-05-01", "1950-01-02 23:59:59"], strict=True
):
    row.append(at)


@pytest.fixture(params=WRITERS)
def writer(request, lathe):
    name = WRITERS[request.param]
    return name, lambda: pd.ExcelWriter(lathe.folder / name, engine=request.param)


def test_each_kind_of_cell_comes_out_right(lathe, writer):
    name, opened = writer
    with opened() as book:
        FRAME.to_excel(book, index=False)
    assert table(lathe, name) == CELLS
    packed = put(lathe, "t.zip", zipped({name: (lathe.folder / name).read_bytes()}))
    assert table(lathe, packed) == CELLS


def test_titles_margins_and_empty_rows_are_passed_over(lathe, writer):
    name, opened = writer
    rows = [["Sales in April"], [], ["x", "y", "label"], [1, 2, "p"], [], [3, None, "q"], [5, 6]]
    with opened() as book:
        frame = pd.DataFrame([[None, *row] for row in [[], *rows]])
        frame.to_excel(book, index=False, header=False)
    shown = lathe("inspect", name)
    assert shown["columns"] == ["x", "y", "label"] and shown["blank_rows"] == 1
    assert shown["head"] == [["1", "2", "p"], ["3", "", "q"], ["5", "6", ""]]


def test_several_sheets_with_data_are_asked(lathe, writer):
    name, opened = writer
    with opened() as book:
        pd.DataFrame().to_excel(book, sheet_name="Empty")
        for sheet in ["2031", "a; b"]:
            pd.DataFrame({"name": [sheet], "label": [1]}).to_excel(
                book, sheet_name=sheet, index=False
            )
    assert question(lathe, name, "sheet")["choices"] == ["2031", "a; b"]
    for sheet, meant in [("2031", "2031"), ("A; B", "a; b"), (1, "2031"), (-1, "a; b")]:
        assert table(lathe, name, sheet=sheet)[1] == [meant, "1"]
    assert "no sheet 'Sales'" in question(lathe, name, "sheet", sheet="Sales")["error"]
    assert table(lathe, f"{name}/a; b")[1] == ["a; b", "1"]
    assert "no 'Sales'" in refusal(lathe, f"{name}/Sales")


@pytest.mark.parametrize("mac", [False, True])
def test_number_formats_tell_dates_times_and_codes(lathe, mac):
    book = openpyxl.Workbook()
    book.epoch = CALENDAR_MAC_1904 if mac else book.epoch
    book.create_sheet("Lists").append(["only for a drop-down"])
    book["Lists"].sheet_state = "hidden"
    cases = [
        (dt.date(2031, 4, 30), "dd/mm/yyyy", "2031-04-30"),
        (dt.date(2031, 4, 30), "mm-dd-yy", "2031-04-30"),
        (dt.date(2031, 4, 1), "[$-407]mmmm\\ yy;@", "2031-04-01"),
        (dt.time(17, 5, 0, 250_000), "h:mm AM/PM", "17:05:00.250"),
        (dt.timedelta(hours=36), "[h]:mm", "36:00:00"),
        (123, "00000", "00123"),
        (0.4, "0%", "0.4"),
        (12.5, '0.0 "days"', "12.5"),
        (-3, "#,##0.00 [$€-407];[Red]-#,##0", "-3"),
        (1.23456789012345e19, "General", "12345678901234500000"),
    ]
    book.active.append(["label", "value"])
    for value, code, _ in cases:
        book.active.append([1, value])
        book.active.cell(book.active.max_row, 2).number_format = code
    book.save(lathe.folder / "t.xlsx")
    assert [row[1] for row in table(lathe, "t.xlsx")[1:]] == [text for _, _, text in cases]


def test_formulas_give_their_stored_values_and_rich_text_its_runs(lathe):
    with xlsxwriter.Workbook(lathe.folder / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["label", "b", "c", "d", "e"])
        for column, value in enumerate([3, "text", True]):
            sheet.write_formula(1, column, "=X1", None, value)
        sheet.write_rich_string(1, 3, "half ", book.add_format({"bold": True}), "bold")
        sheet.write_string(1, 4, "a\rb _x0041_")
    assert table(lathe, "t.xlsx")[1] == ["3", "text", "true", "half bold", "a\rb _x0041_"]

    book = openpyxl.Workbook()
    book.active.append(["a", "label"])
    book.active.append([1, "=A2+1"])
    book.save(lathe.folder / "t.xlsx")
    assert "row 2: the formula in column B has no stored value" in refusal(lathe, "t.xlsx")


def test_what_only_spreadsheets_themselves_write(lathe):
    strings = "<si><t>label</t></si><si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>"
    rows = "".join(f'<row><c t="s"><v>{i}</v></c></row>' for i in range(2))
    assert table(lathe, put(lathe, "t.xlsx", xlsx_file(rows, strings))) == [["label"], ["東京"]]

    def cell(inside, attributes=""):
        return f"<table-cell {attributes}>{inside}</table-cell>"

    rest = '<table-cell number-columns-repeated="16000"/>'
    header = "".join(cell(f"<p>{name}</p>") for name in ["label", "b", "c", "d", "e"])
    row = cell('<annotation><p>a comment</p></annotation><p>a<s c="2"/><span>b</span></p>')
    row += cell("<p>007</p>", 'value-type="float" value="7" number-columns-repeated="2"')
    row += cell("<p>5:05 PM</p>", 'value-type="time" time-value="PT17H05M00S"')
    row += cell("<p>40%</p>", 'value-type="percentage" value="0.4" formula="of:=X1"')
    rows = f"<table-header-rows><table-row>{header}{rest}</table-row></table-header-rows>"
    rows += f'<table-row number-rows-repeated="2">{row}{rest}</table-row>'
    rows += f'<table-row number-rows-repeated="1048000">{rest}</table-row>'
    expected = [["a  b", "007", "007", "17:05:00", "0.4"]] * 2
    assert table(lathe, put(lathe, "t.ods", ods_file(rows)))[1:] == expected


def test_a_cut_workbook_is_refused(lathe):
    assert "cut short" in refusal(lathe, put(lathe, "t.xlsx", xlsx_file("<row>")))
    assert "cut short" in refusal(lathe, put(lathe, "t.xlsx", xlsx_file("")[:-40]))
