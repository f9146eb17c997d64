"""The business case as a sheet. Its figures are formulas over its inputs, and hold nobody's text."""

from dataclasses import dataclass, field
from math import isinf

from openpyxl.styles.numbers import FORMAT_GENERAL
from openpyxl.worksheet.worksheet import Worksheet

from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from simulator.batches.assumptions import BASES
from simulator.batches.usual_batch import usual_batch
from simulator.business import BusinessCase, business_case
from simulator.business.figures import COUNTS
from simulator.export.common.tables import Table
from simulator.export.report.time_limit import BATCH_SECONDS, time_limit

_FORMATS = {
    "money": "#,##0.00##",
    "share": "0.0%",
    "hours": "#,##0.0",
    "months": "0.0",
    "number": FORMAT_GENERAL,
}


@dataclass
class BusinessSheet:
    table: Table
    # By the cell's address, a number or a formula, and its format.
    numbers: dict[str, tuple[float | str, str]] = field(default_factory=dict)

    def add(self, label: str, unit: str = "", *numbers: float | str, texts: tuple[str, ...] = ()) -> str:
        """The numbers are the value and the ends of its range. Gives the address of the value."""
        row = len(self.table.rows) + 2
        shown = ["", "", ""]
        for column, number in enumerate(numbers):
            if isinstance(number, float) and isinf(number):
                shown[column] = tr("never")
            else:
                self.numbers[f"{'BCD'[column]}{row}"] = number, _FORMATS[unit]
        self.table.rows.append([label, *shown, *[*texts, "", ""][:2]])
        return f"B{row}"

    def write_numbers(self, sheet: Worksheet) -> None:
        for address, (number, form) in self.numbers.items():
            sheet[address], sheet[address].number_format = number, form
        for column in "BCD":
            sheet.column_dimensions[column].width = 16
        # Sorting would tear the formulas from their inputs.
        sheet.auto_filter.ref = None


def business_sheet(design: Design) -> BusinessSheet:
    headings = [
        tr("Business case"),
        tr("Most likely"),
        tr("At least"),
        tr("At most"),
        tr("Basis"),
        tr("Arithmetic"),
    ]
    sheet = BusinessSheet(Table(headings, []))
    if not design.flow.states:
        sheet.add(tr("The flow has no states yet."))
        return sheet
    try:
        _add_case(sheet, business_case(design, usual_batch(design, time_limit(BATCH_SECONDS))))
    except InputError as error:
        sheet.add(tr("There are no figures, because the simulation was refused. {reason}", reason=error))
    return sheet


def _add_case(sheet: BusinessSheet, case: BusinessCase) -> None:
    for sentence in filter(None, [case.headline, case.rests_on_defaults, *case.notes]):
        sheet.add(sentence)
    sheet.add("")
    cells = {}

    def called(label: str, unit: str) -> str:
        return f"{label} ({case.units.currency})" if unit == "money" else label

    for name, each in case.inputs.items():
        numbers, basis = (each.value, each.low, each.high), tr(BASES[each.basis])
        cells[name] = sheet.add(called(each.label, each.unit), each.unit, *numbers, texts=(basis,))
    sheet.add("")
    for request in (each for each in case.requests if each.runs):
        for count, words in COUNTS.items():
            label = tr("{part}: {cause}", part=request.label, cause=tr(words))
            cells[f"{count}.{request.name}"] = sheet.add(
                label, "number", getattr(request, count), texts=(tr("Simulated"),)
            )
    sheet.add("")
    for name, figure in case.figures.items():
        formula, label = (
            figure.formula.written(cells.__getitem__, for_a_cell=True),
            called(figure.label, figure.unit),
        )
        if name == "payback":
            formula, label = (
                f'IF({cells["money_saved"]}>0,{formula},"{tr("never")}")',
                tr("Payback in months"),
            )
        cells[name] = sheet.add(
            label,
            figure.unit,
            f"={formula}",
            figure.low,
            figure.high,
            texts=(figure.in_words, figure.arithmetic),
        )
    sheet.add("")
    for rank, swing in enumerate(case.matter_most, 1):
        label = tr(
            "Matters most, {rank}: the first year's gain as “{input}” varies",
            rank=rank,
            input=swing.input.label,
        )
        ends = sorted((swing.at_low, swing.at_high))
        sheet.add(label, "money", case.figures["first_year"].value, *ends, texts=(swing.input.range_text,))
    sheet.add("")
    sheet.add(case.how_ranges_are_made)
    sheet.add(tr("The figures follow a change to an input. Their ranges and the sentences stay as exported."))
