"""Live widgets. The general ones are here; each lesson's toy is one module or folder."""

from bitlab.widgets.base import Together
from bitlab.widgets.number import BitRow
from bitlab.widgets.operators import Operators

__all__ = ["BitRow", "Operators", "Together"]
