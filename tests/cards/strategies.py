"""Cards for the property tests of both layouts."""

from hypothesis import strategies as st

from firstpress.cards.symbols import PICTURES

ANY_CARD = st.lists(
    st.text("abimW-é日9", min_size=1, max_size=60) | st.sampled_from(sorted(PICTURES)),
    min_size=2,
    max_size=12,
    unique=True,
)
