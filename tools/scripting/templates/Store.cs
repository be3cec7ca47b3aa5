// Keeps one piece of the runtime's source until Boot.cs joins them. Parameters: job, index, text.
if (!"$job".Equals(parameters.FirstOrDefault()))
{
    return null;
}
AppDomain.CurrentDomain.SetData("$runtime" + parameters[1], parameters[2]);
return new[] { "$job", "stored", "", "" };
