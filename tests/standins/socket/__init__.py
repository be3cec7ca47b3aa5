"""A stand-in for the stock socket add-in, on a real loopback port. It never runs C#.

with StandIn() as addin:
    ...                                  # dial 127.0.0.1:addin.port
    addin.requests, addin.methods        # what arrived, in order
    addin.dialogs                        # the dialogs that would have opened
    addin.building                       # the open model; None means no document
    addin.disabled.add("create_level")   # answers -32601
    addin.fail("reset", "create_level")  # a fault for the next such request
"""

from .addin import CAPTURES, StandIn
from .building import Building, Element
from .sample import large_building, sample_building

__all__ = ["CAPTURES", "Building", "Element", "StandIn", "large_building", "sample_building"]
