using System.Reflection;
using Autodesk.Revit.ApplicationServices;
using Autodesk.Revit.DB;

namespace ScriptHost;

/// <summary>Marks a method of SampleModel that adds content when a test names it in `extras`.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class ExtraAttribute : Attribute;

/// <summary>Builds the models that README.md describes. Lengths here are millimetres.</summary>
internal sealed partial class SampleModel(Document document)
{
    private const long NewConstruction = 12;

    public static Document Build(Application application, Settings settings)
    {
        if (settings.Model is not ("sample" or "german" or "japanese" or "workshared" or "large"))
            throw new ArgumentException($"Unknown model '{settings.Model}'.");
        application.Language = settings.Model switch
        {
            "german" => LanguageType.German,
            "japanese" => LanguageType.Japanese,
            _ => LanguageType.English_USA,
        };
        var document = new Document(application, "Sample") { PathName = @"C:\Projects\Harbour Office\Sample.rvt" };
        var model = new SampleModel(document);
        model.AddProject();
        model.AddDatums();
        model.AddParameters();
        model.AddWalls();
        model.AddFamilies();
        model.AddRooms();
        model.AddViews();
        model.AddAnnotation();
        model.AddGroups();
        model.AddLinks();
        model.AddWarnings();
        if (settings.Model == "workshared")
            model.Share();
        if (settings.Model == "large")
            model.AddManyWalls(settings.Elements);
        foreach (var extra in settings.Extras)
            model.AddExtra(extra);
        application.OpenDocuments.ForEach(open => open.IsLoading = false);
        return document;
    }

    private static double Feet(double millimetres) => millimetres / 304.8;
    private static XYZ At(double x, double y, double z = 0) => new(Feet(x), Feet(y), Feet(z));
    private static Line Between(double x0, double y0, double x1, double y1) => Line.CreateBound(At(x0, y0), At(x1, y1));
    private static ElementId Id(long value) => new(value);

    private static Curve[] Rectangle(double x0, double y0, double x1, double y1) =>
        [Between(x0, y0, x1, y0), Between(x1, y0, x1, y1), Between(x1, y1, x0, y1), Between(x0, y1, x0, y0)];

    private T Add<T>(long id, T element) where T : Element => document.Add(element, id);
    private T Find<T>(long id) where T : Element => document.Find<T>(Id(id));
    private string Text(string english, string german) => document.Application.Localised(english, german);
    private void Set(long id, BuiltInParameter parameter, object value) => Find<Element>(id).Store(parameter, value);
    private void Set(long id, long parameterId, object value) => Find<Element>(id).Put(value, Find<ParameterElement>(parameterId).Definition.Key);

    private void AddExtra(string name)
    {
        var method = GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public);
        if (method?.IsDefined(typeof(ExtraAttribute)) != true)
            throw new ArgumentException($"SampleModel has no [Extra] method '{name}'.");
        method.Invoke(this, BindingFlags.DoNotWrapExceptions, null, null, null);
    }
}
