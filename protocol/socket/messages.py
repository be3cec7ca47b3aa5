"""English for the socket add-in's Chinese messages.

Only whole phrases of the add-in are replaced, so a Chinese name inside a message stays as it is.
"""

from __future__ import annotations

import re

# (stem, what it was doing). Each stem is followed by "failed", "error while" or "timed out".
_ACTIVITIES = (
    ("获取信息", "Reading the view"),
    ("获取视图元素", "Listing the view's elements"),
    ("获取可用族类型", "Listing family types"),
    ("获取族类型", "Listing family types"),
    ("获取选中元素", "Reading the selection"),
    ("获取元素信息", "Filtering elements"),
    ("创建点状构件", "Creating a point-based element"),
    ("创建线状构件", "Creating a line-based element"),
    ("创建面状构件", "Creating a surface-based element"),
    ("标记墙体?", "Tagging walls"),
    ("操作元素", "Operating on elements"),
    ("删除元素", "Deleting elements"),
    ("执行代码", "Running the code"),
    ("代码执行", "The code"),
    ("设置填充图案", "Setting the fill pattern"),
)
_PHRASES = (
    *((f"{stem}(?:操作)?超时", f"{activity} timed out") for stem, activity in _ACTIVITIES),
    *((f"{stem}(?:失败|时出错)", f"{activity} failed") for stem, activity in _ACTIVITIES),
    ("执行失败", "Execution failed"),
    ("代码编译错误", "Compile errors"),
    ("AI传入数据为空", "data is null"),
    ("元素ID列表不能为空", "The list of element ids is empty"),
    (r"成功获取(\d+)个元素信息，具体信息储存在Response属性中", r"Found \1 elements"),
    # The total that the add-in quotes here is wrong, so it is left out.
    (
        r"。此外，符合过滤条件的共有 \d+ 个元素，仅显示前 (\d+) 个",
        r". More match than the \1 shown",
    ),
    ("未在项目中找到指定元素(?:，请检查过滤器设置是否正确)?", "No element matches the filter"),
    ("过滤设置无效: 必须至少包含(?:元素类型或元素实例之一)?", "Include types, instances or both"),
    (
        r"过滤设置无效: 必须至少指定(?:一个过滤条件\(类别、元素类型或族类型\))?",
        "Give a category, a class or a family type id",
    ),
    ("当仅过滤类型元素时(?:，以下过滤器不适用)?", "These filters do not apply to types"),
    ("族实例过滤", "family type id"),
    ("视图可见性过滤", "visibility in the view"),
    (
        "空间范围过滤器设置无效: 最小点(?:坐标必须小于或等于最大点坐标)?",
        "The box's minimum exceeds its maximum",
    ),
    (
        "空间范围过滤器设置无效: 必须同时(?:设置最小点和最大点坐标)?",
        "Both corners of the box are needed",
    ),
    ("无法将 '(.{0,200}?)' 转换为有效的Revit类别。?", r"This Revit has no category '\1'"),
    ("警告：无法找到类型 ", "Revit has no element class "),
    ("找不到合规的的宿主信息！?", "no host was found near the point"),
    (r"必要参数\S{1,80} (\w+)缺失！?", r"this family is placed in another way, and needs \1"),
    (r"未实现FamilyPlacementType\.Adaptive(?:创建方法！)?", "Adaptive families cannot be placed"),
    ("成功执行操作", "Done"),
    ("参数无效：文档为空或没有指定要操作的图元", "No document is open, or no elements were given"),
    ("未支持的操作类型：", "Unknown action: "),
    (
        "无法找到合适的3D视图(?:用于创建剖切框)?",
        "There is no unlocked default 3D view for the section box",
    ),
    ("无法创建或获取3D视图", "No 3D view could be found or created"),
    ("无法为所选元素创建边界框", "The elements have no bounding box"),
    ("没有找到墙标记族类型", "No wall tag family is loaded. Load one, then try again."),
    (r"标记墙体 (\d+) 出错", r"Tagging wall \1 failed"),
    ("没有有效的元素可以删除", "None of the elements is in the model"),
    ("以下ID无效或元素不存在：", "These ids are invalid or not in the model: "),
    ("获取最近宿主元素时发生错误：", "Looking for a host failed: "),
    ("获取最近面时发生错误：", "Looking for a face failed: "),
    ("发生错误(?=: )", "Error"),
    ("文档不能为空", "No document is open"),
    ("面不能为空", "There is no face"),
    ("面没有有效的边循环", "The face has no edge loop"),
    ("提供的面没有足够的边来形成有效的形状", "The face has too few edges"),
    ("无法从面中提取有效的方向", "The face gives no direction"),
    # The add-in follows these with their own translation.
    ("(?:内部错误|未找到方法): .*\n", ""),
)


def english(text: str) -> str:
    """The text with each of the add-in's Chinese phrases in English."""
    for pattern, translation in _PHRASES:
        if text.isascii():
            break
        text = re.sub(pattern, translation, text)
    return text
