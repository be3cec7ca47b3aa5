// What Revit would give a command or a macro. The usings are inside, where a script's types cannot hide them.
namespace RevitMcp
{
    using System;
    using System.Linq;
    using System.Reflection;
    using Autodesk.Revit.DB;
    using Autodesk.Revit.UI;

    static class McpHost
    {
        const BindingFlags OfInstance = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

        internal static Document Document;
        internal static UIDocument Window;
        internal static object[] Parameters;
        internal static string Message;
        internal static Action<View> Show = view => Window.ActiveView = view;
        internal static Action<View> Request = view => Window.RequestViewChange(view);

        internal static object Run(Document document, UIDocument window, object[] parameters)
        {
            Document = document;
            Window = window;
            Parameters = parameters;
            Message = "";
            object value = new McpScript().McpBody();
            // Revit too rolls back a command that did not succeed.
            return value is Result result && result != Result.Succeeded
                ? throw new Exception(("The command returned " + result + ". " + Message).Trim())
                : value;
        }

        internal static object Call(Type type, string name, object[] given)
        {
            const BindingFlags any = OfInstance | BindingFlags.Static | BindingFlags.DeclaredOnly;
            var method = type.GetMethods(any).First(m => m.Name.Split('.').Last() == name && Takes(m, given));
            var values = method.GetParameters().Select((_, at) => at < given.Length ? given[at] : Type.Missing);
            var arguments = values.ToArray();
            try
            {
                return method.Invoke(method.IsStatic ? null : Make(type), arguments);
            }
            catch (TargetInvocationException wrapper)
            {
                System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(wrapper.InnerException).Throw();
                throw;
            }
            finally
            {
                Message = arguments.OfType<string>().FirstOrDefault() ?? Message;
            }
        }

        // A command may inherit Execute, and a class may ask for the document in its constructor.
        static object Make(Type type)
        {
            var kinds = type.Assembly.GetTypes().Where(kind => !kind.IsAbstract && kind.IsSubclassOf(type));
            type = type.IsAbstract && kinds.Count() == 1 ? kinds.First() : type;
            object[] known = { Document, Window, Window.Application, Document.Application };
            var arguments = type.GetConstructors(OfInstance)
                .Select(made => made.GetParameters().Select(
                    slot => known.FirstOrDefault(value => value.GetType() == slot.ParameterType)).ToArray())
                .Where(values => !values.Contains(null)).OrderBy(values => values.Length).FirstOrDefault();
            if (type.IsAbstract || arguments == null && type.IsClass)
            {
                throw new Exception("Nothing ran. End the script by making a " + type.Name + " and calling it.");
            }
            return Activator.CreateInstance(type, OfInstance, null, arguments, null);
        }

        static bool Takes(MethodInfo method, object[] given) => method.GetParameters().Length >= given.Length
            && method.GetParameters().All(slot => slot.Position < given.Length
                ? slot.ParameterType.IsByRef || slot.ParameterType.IsInstanceOfType(given[slot.Position])
                : slot.IsOptional);
    }

    public class McpApplicationMacro : UIApplication
    {
        public McpApplicationMacro() : base(McpHost.Document.Application) { }

        public event EventHandler Startup, Shutdown;
    }

    public class McpDocumentMacro : UIDocument
    {
        public McpDocumentMacro() : base(McpHost.Document) { }

        public new View ActiveView { get => base.ActiveView; set => McpHost.Show(value); }

        public new void RequestViewChange(View view) => McpHost.Request(view);

        public event EventHandler Startup, Shutdown;
    }
}

// Only Revit can make an ExternalCommandData. The compiler prefers these two to the API's own.
namespace Autodesk.Revit.UI
{
    using System.Collections.Generic;

    public class ExternalCommandData
    {
        public UIApplication Application { get; set; } = global::RevitMcp.McpHost.Window.Application;
        public DB.View View { get; set; } = global::RevitMcp.McpHost.Window.ActiveView;
        public IDictionary<string, string> JournalData { get; set; } = new Dictionary<string, string>();
    }

    public interface IExternalCommand
    {
        Result Execute(ExternalCommandData commandData, ref string message, DB.ElementSet elements);
    }
}
