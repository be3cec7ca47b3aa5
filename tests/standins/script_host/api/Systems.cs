namespace Autodesk.Revit.DB
{
    public partial class MEPSystem : Element { internal MEPSystem() { } }

    public abstract partial class MEPCurve
    {
        public MEPSystem MEPSystem => Document.GetElement(GetId("SystemId")) as MEPSystem;
    }

    public partial class FamilyInstance
    {
        /// <summary>Only a family with connectors has a connector manager, and none here has any.</summary>
        public MEPModel MEPModel => new();
    }

    public partial class MEPModel
    {
        public ConnectorManager ConnectorManager => null;
    }

    public abstract partial class ConnectorManager
    {
        public abstract ConnectorSet Connectors { get; }
    }

    public partial class ConnectorSet : ApiCollection<Connector>
    {
        internal ConnectorSet(IEnumerable<Connector> items) : base(items) { }
    }

    public abstract partial class Connector
    {
        public abstract MEPSystem MEPSystem { get; }
    }
}
