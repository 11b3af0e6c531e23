"""How much evidence each step of sensitivity asks for."""

from retold.settings import Sensitivity

# Lower finds more rewording and flags more honest text. docs/method.md has each step's figures.
LEAST_STRENGTH: dict[Sensitivity, float] = {"cautious": 1.25, "balanced": 1.0, "keen": 0.85}
