// How RevitModelMcp's execute-code starts a user's script.
public static class Script
{
    internal static ScriptContext McpContext;

    public static object Execute(ScriptContext context)
    {
        McpContext = context;
        object[] parameters = { /* $parameters */ };
        System.IO.TextWriter output = System.Console.Out, errors = System.Console.Error;
        var printed = new System.IO.StringWriter { NewLine = "\n" };
        System.Console.SetOut(printed);
        System.Console.SetError(System.Console.Out);
        try
        {
            return McpHost.Run(context.Document, context.UiDocument, parameters);
        }
        finally
        {
            System.Console.SetOut(output);
            System.Console.SetError(errors);
            if (printed.ToString() != "")
            {
                // $log
            }
        }
    }
}
