using Autodesk.Revit.DB;
using Newtonsoft.Json.Linq;

namespace ScriptHost;

/// <summary>ai_element_filter for levels only: enough for a client to see that Revit answers.</summary>
internal sealed class LevelFilterCommand
{
    private const double WaitSeconds = 10;
    private const int DefaultLimit = 50;

    private readonly RevitProcess revit;
    private readonly SharedEvent externalEvent;
    private volatile JToken filter;
    private volatile object outcome;

    public LevelFilterCommand(RevitProcess revit)
    {
        this.revit = revit;
        externalEvent = new SharedEvent(revit, () => outcome = Collect());
    }

    public object Call(JObject request)
    {
        filter = request["data"] as JObject ?? throw new ArgumentException("获取元素信息失败: AI传入数据为空");
        if (!externalEvent.RaiseAndWait(Math.Min(WaitSeconds, revit.Settings.Timeout)))
            throw new TimeoutException("获取元素信息失败: 获取元素信息操作超时");
        return outcome;
    }

    private object Collect()
    {
        try
        {
            var levels = new FilteredElementCollector(new Autodesk.Revit.UI.UIApplication(revit.Application).ActiveUIDocument.Document)
                .OfClass(typeof(Level));
            var category = (string)filter["filterCategory"];
            if (!"OST_Levels".Equals(category, StringComparison.OrdinalIgnoreCase) && (string)filter["filterElementType"] != "Level")
                throw new NotSupportedException("the script host filters levels only");
            var limit = (int?)filter["maxElements"] ?? DefaultLimit;
            var found = levels.Cast<Level>().Take(limit > 0 ? limit : int.MaxValue).Select(Describe).ToList();
            var message = $"成功获取{found.Count}个元素信息，具体信息储存在Response属性中";
            return new { Success = true, Message = message, Response = found };
        }
        catch (Exception error)
        {
            return new { Success = false, Message = "获取元素信息时出错: " + error.Message, Response = (object)null };
        }
    }

    private static object Describe(Level level) => new
    {
        Id = unchecked((int)level.Id.Value),
        level.UniqueId,
        level.Name,
        FamilyName = level.ElementType.FamilyName,
        Category = level.Category.Name,
        BuiltInCategory = "OST_Levels",
        ElementClass = "Level",
        Elevation = UnitUtils.ConvertFromInternalUnits(level.Elevation, UnitTypeId.Millimeters),
    };
}
