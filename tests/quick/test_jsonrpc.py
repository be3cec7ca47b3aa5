"""A request that two threads end at once."""

import io
import threading
import unittest

from revit_mcp_stdio.protocol.mcp.jsonrpc import Output, Request


class Crossing(unittest.TestCase):
    def test_a_call_that_was_told_to_stop_is_not_answered(self):
        stream = io.BytesIO()
        output = Output(stream, lambda: None)
        request = Request({"id": 1, "method": "tools/call"}, output, output.reply, {})
        worker = threading.Thread(target=request.answer, args=[{}])

        def answer_meanwhile():
            worker.start()
            worker.join(0.05)

        request.on_cancel = answer_meanwhile
        request.cancel()
        worker.join()
        self.assertEqual(stream.getvalue(), b"")
