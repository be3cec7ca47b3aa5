using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Autodesk.Revit.DB;
using Autodesk.Revit.UI;

namespace RevitMcp
{
    // The members of the Revit API types with a given name, or the names of all types if there is none.
    static class ApiLookup
    {
        const BindingFlags Visible = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

        static readonly Type[] types = new[] { typeof(Document).Assembly, typeof(UIDocument).Assembly }
            .Distinct()
            .SelectMany(LoadableTypes)
            .Where(type => type.IsVisible && type.FullName.StartsWith("Autodesk.Revit."))
            .ToArray();

        public static object Run(Job job)
        {
            string version = job.Document.Application.VersionNumber;
            foreach (var wanted in job.Request["types"].Items.Select(item => item.Text))
            {
                var named = types.Where(type => IsNamed(type, wanted)).ToList();
                if (named.Count > 0)
                {
                    return new { version, matched = wanted, types = named.Select(Describe) };
                }
            }
            string member = job.Request["member"].Text;
            const BindingFlags declared = Visible | BindingFlags.DeclaredOnly | BindingFlags.IgnoreCase;
            var owners = types.Where(type => type.GetMember(member, declared).Length > 0);
            return new { version, names = types.Select(FullName), owners = owners.Select(FullName) };
        }

        static bool IsNamed(Type type, string name) =>
            ("." + FullName(type)).EndsWith("." + name, StringComparison.OrdinalIgnoreCase);

        internal static IEnumerable<Type> LoadableTypes(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partly)
            {
                return partly.Types.Where(type => type != null);
            }
        }

        static object Describe(Type type)
        {
            var members = type.GetMembers(Visible | BindingFlags.FlattenHierarchy)
                .Where(member => member.DeclaringType.Assembly != typeof(object).Assembly)
                .Select(member => new
                {
                    name = member is ConstructorInfo ? type.Name : member.Name,
                    signature = Signature(member),
                    owner = member.DeclaringType.Name,
                    obsolete = Obsolete(member)
                })
                .Where(member => member.signature != null);
            return new
            {
                name = FullName(type),
                kind = type.IsEnum ? "enum"
                    : type.IsInterface ? "interface"
                    : type.IsValueType ? "struct" : "class",
                baseType = type.IsClass && type.BaseType != typeof(object) ? Name(type.BaseType) : null,
                members
            };
        }

        static string Obsolete(MemberInfo member)
        {
            var mark = member.GetCustomAttribute<ObsoleteAttribute>(false);
            return mark == null ? null : mark.Message ?? "";
        }

        // As C# calls it. A property with parameters is called through its get_ and set_ methods.
        static string Signature(MemberInfo member)
        {
            switch (member)
            {
                case ConstructorInfo constructor:
                    return "new " + member.DeclaringType.Name + Parameters(constructor);
                case MethodInfo method
                    when !method.IsSpecialName || IsIndexedAccessor(method) || method.Name.StartsWith("op_"):
                    return Static(method.IsStatic) + Name(method.ReturnType) + " " + member.Name
                        + TypeArguments(method.GetGenericArguments()) + Parameters(method);
                case PropertyInfo property
                    when property.GetIndexParameters().Length == 0 || IsIndexer(property):
                    string index = string.Join(", ", property.GetIndexParameters().Select(Parameter));
                    return Static(property.GetAccessors()[0].IsStatic) + Name(property.PropertyType) + " "
                        + (index == "" ? member.Name : "this[" + index + "]") + " {"
                        + (property.GetGetMethod() == null ? "" : " get;")
                        + (property.GetSetMethod() == null ? "" : " set;") + " }";
                case FieldInfo field when !field.IsSpecialName:
                    return member.DeclaringType.IsEnum
                        ? member.Name
                        : Static(field.IsStatic) + Name(field.FieldType) + " " + member.Name;
                case EventInfo happening:
                    return "event " + Name(happening.EventHandlerType) + " " + member.Name;
                case Type nested:
                    return "class " + member.Name;
                default:
                    return null;
            }
        }

        static bool IsIndexer(PropertyInfo property) =>
            property.DeclaringType.GetCustomAttribute<DefaultMemberAttribute>()?.MemberName == property.Name;

        static bool IsIndexedAccessor(MethodInfo method) => method.DeclaringType.GetProperties().Any(
            property => property.GetIndexParameters().Length > 0 && !IsIndexer(property)
                && property.GetAccessors().Any(accessor => accessor.Name == method.Name));

        static string Static(bool isStatic) => isStatic ? "static " : "";

        static string Parameters(MethodBase method) =>
            "(" + string.Join(", ", method.GetParameters().Select(Parameter)) + ")";

        static string Parameter(ParameterInfo parameter)
        {
            var type = parameter.ParameterType;
            string passing = !type.IsByRef ? "" : parameter.IsOut ? "out " : "ref ";
            return passing + Name(type.IsByRef ? type.GetElementType() : type) + " " + parameter.Name;
        }

        static string Name(Type type) => type.Name.Split('`')[0] + TypeArguments(type.GetGenericArguments());

        static string TypeArguments(Type[] arguments) =>
            arguments.Length == 0 ? "" : "<" + string.Join(", ", arguments.Select(Name)) + ">";

        static string FullName(Type type) => type.FullName.Replace('+', '.');
    }
}
