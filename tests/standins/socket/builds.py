"""Ways in which real builds of the add-in differ from the plain stand-in."""

import json
import re

from .addin import StandIn, _encode

_ENGLISH = {
    "获取元素信息时出错": "Error getting element info",
    "警告：无法找到类型": "Warning: Cannot find type",
    "厚度": "Thickness",
    "高度": "Height",
}


class EnglishFork(StandIn):
    no_match = "No matching elements found in project"

    def _dispatch(self, method, params, fault):
        member, body = super()._dispatch(method, params, fault)
        text = re.sub('未在项目中找到指定元素[^"]*', self.no_match, body.decode())
        for chinese, english in _ENGLISH.items():
            text = text.replace(chinese, english)
        return member, text.encode()


class CuttingIds(StandIn):
    """Ids are cast to 32 bits, as they are by the filter and by the commands that create."""

    def _dispatch(self, method, params, fault):
        member, body = super()._dispatch(method, params, fault)
        if method != "ai_element_filter" and not method.startswith("create_"):
            return member, body

        def as_int32(digits):
            return int.from_bytes(
                int(digits).to_bytes(8, "little", signed=True)[:4], "little", signed=True
            )

        return member, _encode(json.loads(body, parse_int=as_int32))
