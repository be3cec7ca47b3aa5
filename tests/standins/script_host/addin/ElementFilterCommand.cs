using Autodesk.Revit.DB;
using Autodesk.Revit.UI;
using Newtonsoft.Json.Linq;

namespace ScriptHost;

/// <summary>
/// ai_element_filter by category, with only the common fields: enough to see that Revit answers.
/// </summary>
internal sealed class ElementFilterCommand
{
    private const double WaitSeconds = 10;
    private const int DefaultLimit = 50;

    private readonly RevitProcess revit;
    private readonly SharedEvent externalEvent;
    private volatile JToken filter;
    private volatile object outcome;

    public ElementFilterCommand(RevitProcess revit)
    {
        this.revit = revit;
        externalEvent = new SharedEvent(revit, () => outcome = Collect());
    }

    public object Call(JObject request)
    {
        filter = request["data"] as JObject
            ?? throw new ArgumentException("获取元素信息失败: AI传入数据为空");
        if (!externalEvent.RaiseAndWait(Math.Min(WaitSeconds, revit.Settings.Timeout)))
            throw new TimeoutException("获取元素信息失败: 获取元素信息操作超时");
        return outcome;
    }

    private object Collect()
    {
        try
        {
            var document = new UIApplication(revit.Application).ActiveUIDocument.Document;
            var category = Enum.Parse<BuiltInCategory>((string)filter["filterCategory"], ignoreCase: true);
            var limit = (int?)filter["maxElements"] ?? DefaultLimit;
            var found = new FilteredElementCollector(document).OfCategory(category)
                .WhereElementIsNotElementType()
                .Take(limit > 0 ? limit : int.MaxValue).Select(Describe).ToList();
            if (found.Count == 0)
                throw new InvalidOperationException("未在项目中找到指定元素");
            var message = $"成功获取{found.Count}个元素信息，具体信息储存在Response属性中";
            return new { Success = true, Message = message, Response = found };
        }
        catch (Exception error)
        {
            return new { Success = false, Message = "获取元素信息时出错: " + error.Message, Response = (object)null };
        }
    }

    private static object Describe(Element element) => new
    {
        Id = unchecked((int)element.Id.Value),
        element.UniqueId,
        element.Name,
        element.ElementType?.FamilyName,
        Category = element.Category.Name,
        BuiltInCategory = element.CategoryId.ToString(),
    };
}
