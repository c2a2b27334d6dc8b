//! Rosters that are `.xlsx` or `.ods` workbooks.

use crate::intake::{BOTH, ONE, contest, standings, zip};
use crate::support::Desk;

const GRADE: &str = "class tests --roster book --gradebook marks.csv";

/// A workbook whose sheets `7A` and `7B` both have these rows. Style 1 is a date.
fn xlsx(rows: &str) -> Vec<u8> {
    let relation = |id: &str, kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="{id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let sheets = r#"<workbook><sheets><sheet name="7A" r:id="a"/><sheet name="7B" r:id="a"/></sheets></workbook>"#;
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    zip(&[
        ("_rels/.rels", relation("w", "officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("a", "worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", sheets.to_owned()),
        ("xl/styles.xml", styles.to_owned()),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

fn ods(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn text_cell(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

fn class() -> Desk {
    contest(&[("Ёж Борис.sh", ONE), ("Anna Lee.sh", BOTH)])
}

#[test]
fn an_xlsx_roster_is_written_back_as_csv() {
    let desk = class();
    let rows = [
        text_cell("A1", "Name") + &text_cell("B1", "Born") + &text_cell("C1", "Note"),
        text_cell("A2", "Lee, Anna") + r#"<c r="B2" s="1"><v>40179</v></c><c r="C2"><v>7</v></c>"#,
        text_cell("A3", "Борис Ёж") + &text_cell("B3", "+7 900") + &text_cell("C3", "=A1"),
    ];
    desk.write("book", xlsx(&rows.map(|cells| format!("<row>{cells}</row>")).concat()));
    for _ in 0..2 {
        standings(&desk, GRADE).complains("book has 2 sheets, and only \"7A\" is read");
        assert_eq!(
            desk.read("marks.csv"),
            "\u{feff}Name,Born,Note,Score\n\"Lee, Anna\",2010-01-01,7,100\nБорис Ёж,+7 900,'=A1,50\n"
        );
    }
}

#[test]
fn an_ods_roster_is_read_from_the_sheet_that_has_the_headings() {
    let desk = class();
    let row = |name: &str| {
        format!(
            r#"<table:table-row><table:table-cell office:value-type="string"><text:p>{name}</text:p></table:table-cell><table:table-cell table:number-columns-repeated="1023"/></table:table-row>"#
        )
    };
    let rows = ["Name", "Anna Lee", "Борис Ёж"].map(row).concat();
    let cover = row("Marks for the spring term");
    let padding = r#"<table:table-row table:number-rows-repeated="1048573"><table:table-cell table:number-columns-repeated="1024"/></table:table-row>"#;
    let tables = format!(
        r#"<table:table table:name="Cover">{cover}</table:table><table:table table:name="7A">{rows}{padding}</table:table>"#
    );
    desk.write("book", ods(&tables));
    standings(&desk, GRADE).complains("only \"7A\" is read");
    assert_eq!(desk.read("marks.csv"), "\u{feff}Name,Score\nAnna Lee,100\nБорис Ёж,50\n");
}

#[test]
fn a_workbook_that_is_old_or_vast_is_refused() {
    let desk = class();
    let far_apart =
        format!("<row>{}</row><row>{}</row>", text_cell("A1", "Anna"), text_cell("CV999999", "x"));
    for (book, complaint) in [
        (b"\xd0\xcf\x11\xe0".to_vec(), "book: it is an old .xls workbook"),
        (xlsx(&far_apart), "clear the cells beyond the list"),
        (zip(&[("word/document.xml", "")]), "book: it cannot be read as an .xlsx or .ods workbook"),
    ] {
        desk.write("book", book);
        desk.cowjudge(&format!("standings {GRADE}")).exits(2).complains(complaint);
    }
}

#[test]
fn an_ods_roster_with_huge_repeats_is_refused_before_they_are_expanded() {
    let desk = class();
    let row = |repeats: u32, cells: &str| {
        format!(
            r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#
        )
    };
    let filled = |repeats: u32, text: &str| {
        format!(
            r#"<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let gap = r#"<table:table-cell table:number-columns-repeated="8000"/>"#;
    for rows in [
        row(1000, &filled(6000, "x")),
        row(1000, &filled(2, r#"x<text:s text:c="30000"/>"#)),
        row(1, &filled(6, "x")) + &row(1_000_000, gap) + &row(1, &filled(1, "x")),
        row(1, &gap.repeat(2)).repeat(700),
    ] {
        desk.write("book", ods(&format!(r#"<table:table table:name="7A">{rows}</table:table>"#)));
        desk.cowjudge(&format!("standings {GRADE}")).exits(2).complains("book: its repeated rows");
    }
}
