"""Forgetting, by FSRS. Time is counted in whole study days."""

from datetime import UTC, datetime
from functools import lru_cache

from fsrs import Card, Rating, Scheduler, State

# The plan does the work of learning steps. Fuzz would make replay unrepeatable.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
# The shape of the forgetting curve. Stability is the days until retention falls to 0.9.
_DECAY = -_SCHEDULER.parameters[20]
_FACTOR = 0.9 ** (1 / _DECAY) - 1
_SOME_DAY = datetime(2000, 1, 1, tzinfo=UTC).toordinal()


def parameters() -> tuple[float, ...]:
    return tuple(_SCHEDULER.parameters)


def retention(stability: float, days: float) -> float:
    """The share of what was learned that is left: FSRS's curve, without an object for each card."""
    return float((1 + _FACTOR * max(days, 0) / stability) ** _DECAY) if stability else 0.0


@lru_cache(maxsize=4096)
def reviewed(stability: float, difficulty: float, days: int, rating: int) -> tuple[float, float]:
    """The stability and difficulty after a review. Both are 0 before the first."""
    card = Card(card_id=0, due=_moment(0))
    if stability:
        card.state, card.step, card.last_review = State.Review, None, _moment(0)
        card.stability, card.difficulty = stability, difficulty
    card, _ = _SCHEDULER.review_card(
        card, Rating(rating), _moment(max(days, 0) if stability else 0)
    )
    assert card.stability and card.difficulty
    return card.stability, card.difficulty


def _moment(day: int) -> datetime:
    return datetime.fromordinal(_SOME_DAY + day).replace(tzinfo=UTC)
