"""Why a proof was given up, and what would help."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Obstacle:
    reason: str  # reads on from "Not proved: "
    advice: str = ""
    is_limit: bool = False  # more effort might overcome it

    def __str__(self) -> str:
        return f"Not proved: {self.reason}. {self.advice}".rstrip()


NO_SOLVER = Obstacle("z3, the solver, is not installed", "`pip install z3-solver` adds it.")
NO_INPUTS = Obstacle("there is no input to try", "Does `where` leave every one out?")
TOO_HARD = Obstacle(
    "the solver used up its allowance",
    "Multiplying and dividing cost it the most.",
    is_limit=True,
)
TOO_LONG = Obstacle(
    "one call takes too many steps to follow", "A shorter loop would help.", is_limit=True
)
TOO_SLOW = Obstacle(
    "it takes many steps, so not every input was tried", "A shorter loop would help.", is_limit=True
)
TOO_WIDE = Obstacle("a number has too many bits for the solver", "Keep numbers under 1,000 bits.")
KEEPS_STATE = Obstacle(
    "a value outside the function changes between calls", "Make it inside the function."
)
FILLED_CACHE = Obstacle(
    "a cache holds results from earlier calls, and those were not checked",
    "Run the cell that defines the cached function again, and then this one.",
)
NEEDS_REAL_VALUES = Obstacle(
    "a step works on real values only, and not on the prover's formulas",
    "Operators can be followed while every result is an integer, and never a float.",
)


def too_many_paths(line: str) -> Obstacle:
    return Obstacle(
        f"inputs go too many different ways{f' at `{line}`' * bool(line)}",
        "Loops with a set number of passes, and no tables, lists or text, are easier to follow.",
        is_limit=True,
    )


def unsupported(function: str, feature: str) -> Obstacle:
    return Obstacle(
        f"`{function}` uses {feature}, which the prover cannot follow",
        "It follows integer operators, `if`, loops and your own functions.",
    )


def no_source(function: str) -> Obstacle:
    return Obstacle(
        f"the source of `{function}`, or of code that it uses, cannot be read or has changed",
        "Write it as plain functions, in a notebook cell or a file. Reload an edited file.",
    )
