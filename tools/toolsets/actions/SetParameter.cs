namespace RevitMcp.Steps
{
    sealed class SetParameter : Step
    {
        public override object Apply() => new Slots(Document).Write(Request, Worksharing, Expect);

        public override object ReadBack() => new Slots(Document).ReadBack(Request);
    }
}
