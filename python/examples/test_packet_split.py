"""OpenTTD splits a packet's feeder share with rounding. Is any cargo or money ever lost?"""

from __future__ import annotations

from hypothesis import given, settings
from hypothesis import strategies as st

import sametick


@settings(derandomize=True, database=None, deadline=None)
@given(count=st.integers(2, 65_535), share=st.integers(0, 10**9), data=st.data())
def test_splitting_conserves_cargo_and_money(count: int, share: int, data: st.DataObject) -> None:
    sim = sametick.Sim("openttd.packets", {"rng": {"seed": 1}})
    packets = sim.step({"op": "create", "packet": {"count": count, "share": share}})["out"]["loose"]
    for _ in range(5):
        divisible = [index for index, packet in enumerate(packets) if packet["count"] > 1]
        if not divisible:
            break
        index = data.draw(st.sampled_from(divisible))
        amount = data.draw(st.integers(1, packets[index]["count"] - 1))
        packets = sim.step({"op": "split", "index": index, "amount": amount})["out"]["loose"]

    assert len(packets) > 1
    assert sum(packet["count"] for packet in packets) == count
    assert sum(packet["share"] for packet in packets) == share
