using System.Runtime.CompilerServices;

namespace Autodesk.Revit.DB;

/// <summary>Checks that throw Revit's exception types.</summary>
internal static class Require
{
    public static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string name = null) =>
        value ?? throw new Exceptions.ArgumentNullException($"The input argument \"{name}\" is null.");

    public static void Argument(bool holds, string message)
    {
        if (!holds)
            throw new Exceptions.ArgumentException(message);
    }

    public static void State(bool holds, string message)
    {
        if (!holds)
            throw new Exceptions.InvalidOperationException(message);
    }

    public static T Element<T>(Document document, ElementId id) where T : Element =>
        NotNull(document).GetElement(id) as T
        ?? throw new Exceptions.ArgumentException($"The element {id} does not exist in the document or is not a {typeof(T).Name}.");
}
