using System.Buffers.Binary;
using System.IO;
using System.IO.Compression;

namespace Autodesk.Revit.DB;

public partial class ImageExportOptions : IDisposable
{
    private const int MostPixels = 15_000;

    private List<ElementId> views = [];
    private int pixelSize = 512;

    public string FilePath { get; set; }
    public ExportRange ExportRange { get; set; }
    public ZoomFitType ZoomType { get; set; }
    public FitDirectionType FitDirection { get; set; }
    public ImageResolution ImageResolution { get; set; }
    public ImageFileType HLRandWFViewsFileType { get; set; } = ImageFileType.JPEGMedium;
    public ImageFileType ShadowViewsFileType { get; set; } = ImageFileType.JPEGMedium;
    public bool ShouldCreateWebSite { get; set; }

    public int PixelSize
    {
        get => pixelSize;
        set
        {
            Require.Argument(value is >= 1 and <= MostPixels, "The PixelSize value is outside the permitted range.");
            pixelSize = value;
        }
    }

    public static string GetFileName(Document aDoc, ElementId dbViewId) => " - " + Require.Element<View>(aDoc, dbViewId).Title.Replace(":", " -");
    public IList<ElementId> GetViewsAndSheets() => [.. views];
    public void SetViewsAndSheets(IList<ElementId> viewsAndSheets) => views = [.. Require.NotNull(viewsAndSheets)];
    public void Dispose() { }
}

public partial class Document
{
    /// <summary>
    /// Writes a 4:3 PNG that depicts nothing: white, or for a realistic view noise, which compresses
    /// as badly as a rendering does. Its text chunk lists the element overrides that Revit would have drawn.
    /// </summary>
    public void ExportImage(ImageExportOptions options)
    {
        var named = Require.NotNull(options).ExportRange == ExportRange.SetOfViews;
        var folder = Path.GetDirectoryName(options.FilePath);
        if (!Directory.Exists(folder))
            throw new Exceptions.FileNotFoundException("The path indicated could not be found.");
        foreach (var id in named ? options.GetViewsAndSheets() : [ActiveViewId])
        {
            var view = Require.Element<View>(this, id);
            Require.Argument(view.CanBePrinted, "The current view cannot be exported as an image.");
            var realistic = view.DisplayStyle == DisplayStyle.Realistic;
            Require.State((realistic ? options.ShadowViewsFileType : options.HLRandWFViewsFileType) == ImageFileType.PNG, "The script host exports PNG only.");
            var size = options.PixelSize;
            var (width, height) = options.FitDirection == FitDirectionType.Horizontal ? (size, Math.Max(1, size * 3 / 4)) : (size * 4 / 3, size);
            var name = Path.GetFileNameWithoutExtension(options.FilePath) + (named ? ImageExportOptions.GetFileName(this, id) : "");
            Png.Write(Path.Combine(folder, name + ".png"), width, height, realistic, string.Join("\n", OverridesIn(view)));
        }
    }

    private IEnumerable<string> OverridesIn(View view) =>
        from drawn in ((view as ViewSheet)?.GetAllPlacedViews().Select(Find<View>) ?? []).Append(view)
        from entry in drawn.Record.Values
        where entry.Value is OverrideGraphicSettings
        select $"{entry.Key}: {entry.Value}";
}

internal static class Png
{
    private const uint CrcPolynomial = 0xEDB88320;

    public static void Write(string path, int width, int height, bool noise, string comment)
    {
        var pixels = new MemoryStream();
        using (var compressor = new ZLibStream(pixels, CompressionLevel.Fastest))
        {
            var random = new Random(1);
            var row = Enumerable.Repeat(byte.MaxValue, width).ToArray();
            for (var line = 0; line < height; line++)
            {
                if (noise)
                    random.NextBytes(row);
                compressor.WriteByte(0);
                compressor.Write(row);
            }
        }
        byte[] eightBitGrey = [8, 0, 0, 0, 0];
        File.WriteAllBytes(path,
        [
            0x89, .. "PNG\r\n\u001a\n"u8,
            .. Chunk([.. "IHDR"u8, .. BigEndian((uint)width), .. BigEndian((uint)height), .. eightBitGrey]),
            .. Chunk([.. "tEXtComment\0"u8, .. System.Text.Encoding.Latin1.GetBytes(comment)]),
            .. Chunk([.. "IDAT"u8, .. pixels.ToArray()]),
            .. Chunk([.. "IEND"u8]),
        ]);
    }

    private static byte[] BigEndian(uint value) => BitConverter.GetBytes(BinaryPrimitives.ReverseEndianness(value));

    private static byte[] Chunk(byte[] typeAndData)
    {
        var crc = uint.MaxValue;
        foreach (var value in typeAndData)
        {
            crc ^= value;
            for (var bit = 0; bit < 8; bit++)
                crc = (crc >> 1) ^ (crc & 1) * CrcPolynomial;
        }
        return [.. BigEndian((uint)typeAndData.Length - 4), .. typeAndData, .. BigEndian(~crc)];
    }
}
