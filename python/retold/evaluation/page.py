"""The ranking and its threshold curves, as one page that loads nothing from elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from retold.evaluation import tables
from retold.evaluation.figures import THRESHOLDS, Figures
from retold.evaluation.ranking import Ranking
from retold.report.pages import TEMPLATES

# The size of a plot, without its labels.
WIDTH, HEIGHT = 300, 180


def ranking_html(ranking: Ranking, name: str) -> bytes:
    loader = FileSystemLoader([Path(__file__).with_name("templates"), TEMPLATES])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = environment.get_template("ranking.html").render(
        ranking=ranking, name=name, tables=tables, points=_points, width=WIDTH, height=HEIGHT
    )
    return page.encode("utf-8", "replace")


def _points(curve: Sequence[Figures], figure: str) -> str:
    """Precision has no meaning where nothing is flagged, and an MCC below 0 is drawn as 0."""
    return " ".join(
        f"{threshold * WIDTH:.0f},{(1 - max(0, getattr(figures, figure))) * HEIGHT:.1f}"
        for threshold, figures in zip(THRESHOLDS, curve, strict=True)
        if figure != "precision" or figures.hits + figures.false_flags
    )
