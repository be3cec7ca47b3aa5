// Hands one message to the runtime kept in Revit. The add-in compiles this text for every call.
var runtime = AppDomain.CurrentDomain.GetData("$runtime") as Func<Document, string, object[], object>;
// Comparing it as a delegate takes the compiler a quarter longer.
if ((object)runtime == null)
{
    return new[] { "$echo", "Cold", "", "" };
}
return runtime(document, "$echo", parameters);
