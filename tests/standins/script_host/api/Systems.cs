namespace Autodesk.Revit.DB
{
    public partial class MEPSystem : Element { internal MEPSystem() { } }

    public abstract partial class MEPCurve
    {
        public MEPSystem MEPSystem => Document.GetElement(GetId("SystemId")) as MEPSystem;
        public ConnectorManager ConnectorManager => new(this);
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

    public partial class ConnectorManager
    {
        private readonly Element owner;

        internal ConnectorManager(Element owner) => this.owner = owner;

        /// <summary>One for each element that the owner is connected to.</summary>
        public ConnectorSet Connectors => new((owner.Get<ElementId[]>("Connected") ?? []).Select(id => new Connector(owner, owner.Document.GetElement(id))));
    }

    public partial class ConnectorSet : ApiCollection<Connector>
    {
        internal ConnectorSet(IEnumerable<Connector> items) : base(items) { }
    }

    public partial class Connector
    {
        private readonly Element other;

        internal Connector(Element owner, Element other) => (Owner, this.other) = (owner, other);

        public Element Owner { get; }
        public ConnectorType ConnectorType => ConnectorType.End;
        public ConnectorSet AllRefs => new([new Connector(other, Owner)]);
        public MEPSystem MEPSystem => (Owner as MEPCurve)?.MEPSystem;
    }
}
