// Keeps one piece of the runtime's source until Boot.cs joins them. Parameters: echo, index, text.
if (!"$echo".Equals(parameters.FirstOrDefault()))
{
    return null;
}
// The old command set's C# 5 refuses nameof, and says that word in any language.
_ = nameof(Math);
AppDomain.CurrentDomain.SetData("$runtime" + parameters[1], parameters[2]);
return new[] { "$echo", "Stored", "", "" };
