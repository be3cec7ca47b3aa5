using static Autodesk.Revit.DB.BuiltInParameter;

namespace Autodesk.Revit.DB;

public partial class ProjectInfo : Element
{
    internal ProjectInfo() { }

    // A dump shows that Element.Name is "Project Information", whatever the project is called.
    public new string Name { get => Text(PROJECT_NAME); set => SetText(PROJECT_NAME, value); }
    public string Number { get => Text(PROJECT_NUMBER); set => SetText(PROJECT_NUMBER, value); }
    public string Address { get => Text(PROJECT_ADDRESS); set => SetText(PROJECT_ADDRESS, value); }
    public string Status { get => Text(PROJECT_STATUS); set => SetText(PROJECT_STATUS, value); }
    public string Author { get => Text(PROJECT_AUTHOR); set => SetText(PROJECT_AUTHOR, value); }
    public string BuildingName { get => Text(PROJECT_BUILDING_NAME); set => SetText(PROJECT_BUILDING_NAME, value); }
    public string ClientName { get => Text(CLIENT_NAME); set => SetText(CLIENT_NAME, value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_ProjectInformation;
    internal override bool CanBeDeletedDirectly => false;

    private string Text(BuiltInParameter parameter) => Stored(parameter) as string ?? "";
    private void SetText(BuiltInParameter parameter, string value) => Edit(value, BuiltInParameters.KeyOf(parameter));
}

public partial class Phase : Element
{
    internal Phase() { }

    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Phases;
    internal override bool CanBeDeletedDirectly => false;
}

public partial class PhaseFilter : Element
{
    internal PhaseFilter() { }
}

public partial class DesignOption : Element
{
    internal DesignOption() { }

    public bool IsPrimary { get => Get<bool>(); internal set => Put(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_DesignOptions;
}

public partial class Color(byte red, byte green, byte blue)
{
    public static Color InvalidColorValue => new(0, 0, 0) { IsValid = false };
    public bool IsValid { get; private init; } = true;
    public byte Red => Channel(red);
    public byte Green => Channel(green);
    public byte Blue => Channel(blue);

    internal int Packed => IsValid ? red << 16 | green << 8 | blue : -1;

    private byte Channel(byte value) => IsValid ? value : throw new Exceptions.InvalidOperationException("The color represents uninitialized or invalid value.");
}

public partial class Material : Element
{
    internal Material() { }

    public string MaterialClass { get => Get<string>() ?? ""; set => Edit(value); }
    internal override BuiltInCategory DefaultCategory => BuiltInCategory.OST_Materials;
    internal override IEnumerable<Element> NameRivals => Document.All<Material>();

    public static ElementId Create(Document document, string name)
    {
        Require.Argument(document.All<Material>().All(material => material.Name != name), "The given value for name is already in use as a material element name.");
        return document.Add(new Material { Name = name }).Id;
    }
}

public partial class BasePoint : Element
{
    internal BasePoint() { }

    public bool IsShared => CategoryId == BuiltInCategory.OST_SharedBasePoint;
    public bool Clipped => Get<bool>();
    public XYZ Position => Point;
    public XYZ SharedPosition => Document.ActiveProjectLocation.GetTransform().Inverse.OfPoint(Point);
    internal override bool CanBeDeletedDirectly => false;

    public static BasePoint GetProjectBasePoint(Document cda) => cda.All<BasePoint>().First(point => !point.IsShared);
    public static BasePoint GetSurveyPoint(Document cda) => cda.All<BasePoint>().First(point => point.IsShared);
}

public partial class SiteLocation : ElementType
{
    internal SiteLocation() { }

    public string PlaceName { get => Get<string>(); set => Edit(value); }
}

/// <summary>Point holds the shared coordinates of the internal origin, and Rotation the angle to true north.</summary>
public partial class ProjectLocation : Instance
{
    internal ProjectLocation() { }

    public override Location Location => null;

    public override Transform GetTransform() => base.GetTransform().Inverse;
    public SiteLocation GetSiteLocation() => Document.SiteLocation;

    public ProjectPosition GetProjectPosition(XYZ point)
    {
        var shared = base.GetTransform().OfPoint(point);
        return new ProjectPosition(shared.X, shared.Y, shared.Z, Rotation);
    }
}

public partial class ProjectPosition(double ew, double ns, double elevation, double angle)
{
    public double EastWest => ew;
    public double NorthSouth => ns;
    public double Elevation => elevation;
    public double Angle => angle;
}

public partial class ProjectLocationSet : ApiCollection<ProjectLocation>
{
    internal ProjectLocationSet(IEnumerable<ProjectLocation> items) : base(items) { }
}

public partial class Document
{
    public ProjectLocation ActiveProjectLocation => All<ProjectLocation>().First();
    public ProjectLocationSet ProjectLocations => new(All<ProjectLocation>());
    public SiteLocation SiteLocation => All<SiteLocation>().First();
}

public partial class Element
{
    /// <summary>A new model element takes the active view's phase and the active workset.</summary>
    internal void JoinActiveContext(Document document)
    {
        CreatedPhaseId = document.ActiveView?.Stored(VIEW_PHASE) as ElementId ?? document.LastPhase.Id;
        WorksetId = document.GetWorksetTable().GetActiveWorksetId();
    }
}
