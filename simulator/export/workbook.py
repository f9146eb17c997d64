"""A workbook of a design's requirements, contracts, decisions and business case. People's text stays text."""

import re
from io import BytesIO
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from designer.edits.flow import with_arrow_ids
from designer.i18n import speaking, tr, trc
from designer.model import Design
from designer.values import shortened
from simulator.conversation.verdict import verdict_of
from simulator.export.business_sheet import business_sheet
from simulator.export.common import Words, behaviour, design_mask, legible, tables
from simulator.export.common.sample_data import columns_table, table_samples
from simulator.export.common.scenario_results import played_scenarios, why_it_fails
from simulator.export.common.tables import Table
from simulator.export.common.traceability import Trace
from simulator.export.common.words import verdict_label
from simulator.kernel import Program
from simulator.scenarios import ScenarioResult

# Excel allows 32,767 UTF-16 units, and a character takes at most two.
_LONGEST_CELL = 16_000
_NARROWEST, _WIDEST = 12, 48
# Excel reads `_x0041_` as “A”.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_HEADING_FONT, _HEADING_FILL = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="2456C4")
_GAP_FILL = PatternFill("solid", fgColor="FFF4DC")


def workbook(design: Design) -> bytes:
    with speaking(design.language):
        design = with_arrow_ids(design)
        program = Program(design)
        words, mask, results = Words(design), design_mask(design), played_scenarios(program)
        trace = Trace(words, results)
        requirements, business = trace.requirements(), business_sheet(design)
        sheets = {
            trc("report", "Requirements"): requirements,
            trc("in the trace", "Gaps"): trace.gaps(),
            **({trc("report", "Tasks"): behaviour.tasks_table(words)} if design.tasks else {}),
            trc("report", "Built-in repairs"): behaviour.repairs_table(words, program),
            trc("report", "Scenarios"): _scenarios(words, results),
            trc("report", "Contracts"): _contracts(words),
            trc("report", "Outcomes"): _outcomes(words),
            trc("report", "Variables"): tables.variables_table(words),
            **(
                {trc("report", "Tables"): columns_table(table_samples(words, program))}
                if design.tables
                else {}
            ),
            trc("report", "Decisions"): tables.remarks_table(words, still_open=False),
            trc("report", "Open questions"): tables.remarks_table(words, still_open=True),
            tr("Business case"): business.table,
        }
        book, content = Workbook(), BytesIO()
        book.remove(book.worksheets[0])
        book.properties.creator = "Tableread"  # not shown
        for title, each in sheets.items():
            rows = [[mask.text(text) for text in row] for row in each.rows]
            flag = each.headings.index(trc("report", "Gap")) if each is requirements else None
            _fill(book.create_sheet(title), Table(each.headings, rows), flag)
        business.write_numbers(book[tr("Business case")])
        book.save(content)
        return content.getvalue()


def _scenarios(words: Words, results: dict[str, ScenarioResult]) -> Table:
    rows = [
        [
            words.design.label_of("scenarios", name),
            (trc("report", "Passes") if result.passed else trc("report", "Fails")),
            verdict_label(verdict_of(Program(result.designs[-1]), result.history.moment)),
            "\n".join(why_it_fails(result)),
            words.design.scenarios[name].note,
        ]
        for name, result in results.items()
    ]
    headings = [
        trc("report", "Scenario"),
        trc("report", "Result"),
        trc("how a conversation ends", "Outcome"),
        trc("report", "Why it fails"),
        trc("report", "Note"),
    ]
    return Table(headings, rows)


def _contracts(words: Words) -> Table:
    """A row for each input and output, and one for a capability that has neither."""
    about = [
        trc("report", "Purpose"),
        *([trc("report", "With a table")] if words.design.tables else []),
        trc("report", "Kind of job"),
        trc("report", "Owner"),
        trc("report", "Version"),
        trc("report", "Backup"),
    ]
    terms, rows = tables.terms_headings(), []
    for name in words.design.capabilities:
        known, label = tables.contract_facts(words, name), words.design.label_of("capabilities", name)
        general = [known[heading] for heading in about]
        own = tables.terms_table(words, name).rows or [[""] * len(terms)]
        rows += [[label, *row, *general] for row in own]
    return Table([trc("report", "Tool"), *terms, *about], rows)


def _outcomes(words: Words) -> Table:
    rows = [
        [words.design.label_of("capabilities", name), *row]
        for name in words.design.capabilities
        for row in tables.outcomes_table(words, name).rows
    ]
    return Table([trc("report", "Tool"), *tables.outcomes_headings()], rows)


def _fill(sheet: Worksheet, content: Table, flag: int | None) -> None:
    """A row with anything in the column `flag` is tinted."""
    rows = [content.headings, *content.rows]
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if text:
                shown = _ESCAPE.sub("_x005F_", legible(text))
                cell.value = shortened(shown, _LONGEST_CELL)
                cell.data_type, cell.alignment = "s", _WRAPPED
                # So that it stays text when someone edits the cell, too.
                cell.quotePrefix = text.lstrip().startswith(("=", "+", "-", "@"))
            if number == 1:
                cell.font, cell.fill = _HEADING_FONT, _HEADING_FILL
            elif flag is not None and row[flag]:
                cell.fill = _GAP_FILL
    for column, texts in enumerate(zip(*rows, strict=True), 1):
        widest = max(sum(1 + (east_asian_width(c) in "WF") for c in text[:_WIDEST]) for text in set(texts))
        sheet.column_dimensions[get_column_letter(column)].width = min(max(widest + 3, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
