"""How much evidence each step of sensitivity asks for."""

from retold.detection.entry import Role
from retold.settings import Sensitivity

# Lower finds more rewording and flags more honest text. docs/method.md has each step's figures.
LEAST_STRENGTH: dict[Sensitivity, float] = {"cautious": 1.3, "balanced": 1.0, "keen": 0.85}
# Submissions answer the same question, so they resemble each other by chance more than they resemble a source.
BETWEEN_SUBMISSIONS = 1.12


def least_strength(sensitivity: Sensitivity, role: Role) -> float:
    if role == "template":
        return LEAST_STRENGTH["keen"]  # it only ever excuses
    return LEAST_STRENGTH[sensitivity] * (BETWEEN_SUBMISSIONS if role == "submission" else 1)
