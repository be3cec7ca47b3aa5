// Keeps one piece of the runtime's source until Boot.cs joins them. Parameters: echo, index, text.
if (!"$echo".Equals(parameters.FirstOrDefault()))
{
    return null;
}
AppDomain.CurrentDomain.SetData("$runtime" + parameters[1], parameters[2]);
return new[] { "$echo", "Stored", "", "" };
