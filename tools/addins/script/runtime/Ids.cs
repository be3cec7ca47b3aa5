using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Element ids became 64-bit in Revit 2024.
    public static class Ids
    {
#if REVIT2024_OR_GREATER
        public static ElementId Of(long number) => new ElementId(number);

        public static long Number(ElementId id) => id.Value;
#else
        // A number past 32 bits names no element here, and must not wrap round to one that exists.
        public static ElementId Of(long number) =>
            number == (int)number ? new ElementId((int)number) : ElementId.InvalidElementId;

        public static long Number(ElementId id) => id.IntegerValue;
#endif
    }
}
