"""Reads back the tasks of an exported flowchart, from the reserved ids that the writer gives them."""

from designer.importers.charts.chart import Chart, DrawnTask
from designer.importers.mermaid.labels import TASK, TASK_START


def lift_tasks(chart: Chart, real_ids: dict[str, str]) -> None:
    """Takes the nodes and lines that describe tasks out of the chart, which leaves its boxes and arrows."""
    filled = {box.group for name, box in chart.boxes.items() if not name.startswith((TASK, TASK_START))}
    groups = [group for group in chart.groups if group.startswith(TASK) and group in filled]
    chart.tasks = {group: DrawnTask(real_ids.get(group, "")) for group in groups}
    markers = {TASK_START + group.removeprefix(TASK): task for group, task in chart.tasks.items()}
    for marker in markers.keys() & chart.boxes.keys():
        label = chart.boxes.pop(marker).label
        markers[marker].phrases = [line for line in label.splitlines() if line.strip() and line != marker]
    drawn, chart.arrows = chart.arrows, []
    for arrow in drawn:
        source = chart.boxes.get(arrow.source)
        if arrow.source in markers:
            markers[arrow.source].start = arrow.target
        elif arrow.source in chart.tasks and arrow.target in chart.tasks:
            chart.tasks[arrow.source].requires.append(arrow.target)
        elif source and arrow.target in chart.tasks:
            source.runs = arrow.target
        elif source and arrow.target in markers:
            source.is_menu = True
        else:
            chart.arrows.append(arrow)
