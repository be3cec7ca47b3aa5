namespace ScriptHost;

internal sealed partial class SampleModel
{
    [Extra]
    private void ReadOnlyDocument() => document.StaysReadOnly = true;

    /// <summary>The elements are still a project's: only what a family refuses is refused.</summary>
    [Extra]
    private void FamilyDocument() => document.IsFamilyDocument = true;
}
