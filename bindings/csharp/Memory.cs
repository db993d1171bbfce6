// Who owns what, on both sides of a call.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wayfare
{
    /// <summary>
    /// An object with native memory. Dispose of it when you have finished, or else the garbage collector will in the
    /// end. A call that is refused throws <see cref="ArgumentException"/>, and changes nothing.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        ulong handle;

        private protected NativeObject() { }

        /// <summary>Frees the memory if you have not.</summary>
        ~NativeObject() => Own(0);

        /// <summary>Frees the memory. A grid's stays for as long as a navigator or a search uses it.</summary>
        public void Dispose()
        {
            Own(0);
            GC.SuppressFinalize(this);
        }

        internal ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(GetType().Name);

        /// <summary>Takes over a handle, in place of any that it had.</summary>
        internal void Own(ulong fresh)
        {
            if (handle != 0) Destroy(handle);
            handle = fresh;
        }

        private protected abstract void Destroy(ulong old);

        /// <summary>It also keeps this object from being finalised during the call.</summary>
        internal void Check(int status)
        {
            Native.Check(status);
            GC.KeepAlive(this);
        }

        /// <summary>Checks a call, and returns what it wrote.</summary>
        internal T Value<T>(int status, T value)
        {
            Check(status);
            return value;
        }

        internal bool Truth(int status, int value) => Value(status, value) != 0;

        /// <summary>Keeps this object alive until its native memory has been copied into the value.</summary>
        internal T Copied<T>(T value)
        {
            GC.KeepAlive(this);
            return value;
        }
    }

    /// <summary>An array for a list that C fills, which is used again so that a frame makes no garbage.</summary>
    sealed class ListBuffer<T> where T : unmanaged
    {
        [ThreadStatic] static ListBuffer<T>? shared;

        T[] items = new T[16];

        /// <summary>This thread's, with room enough that a slow question is seldom asked twice.</summary>
        public static ListBuffer<T> Shared => shared ??= new ListBuffer<T> { items = new T[2048] };

        public nuint Count;
        public nuint Capacity => (nuint)items.Length;
        public ref T First => ref items[0];
        public ReadOnlySpan<T> Span => items.AsSpan(0, (int)Count);

        /// <summary>Makes room if the list did not fit, and returns whether to ask for it again.</summary>
        public bool Grew()
        {
            if (Count <= Capacity) return false;
            items = new T[checked((int)(Count + Count / 2))];
            return true;
        }

        public Result[] Convert<Result>(Converter<T, Result> convert) => Array.ConvertAll(Span.ToArray(), convert);
    }

    /// <summary>Native copies of what a struct points to, for the length of one call.</summary>
    readonly unsafe ref struct Copies
    {
        [ThreadStatic] static List<IntPtr>? blocks;

        public Slice<T> Of<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            if (items.IsEmpty) return default;
            IntPtr block = Marshal.AllocHGlobal(checked(items.Length * sizeof(T)));
            (blocks ??= new List<IntPtr>()).Add(block);
            items.CopyTo(new Span<T>((void*)block, items.Length));
            return new Slice<T> { First = block, Count = (nuint)items.Length };
        }

        public Slice<T> Of<T>(T item) where T : unmanaged => Of(new ReadOnlySpan<T>(&item, 1));

        public IntPtr Of(string text) => Of<byte>(System.Text.Encoding.UTF8.GetBytes(text + "\0")).First;

        public void Dispose()
        {
            if (blocks == null) return;
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            blocks.Clear();
        }
    }

    /// <summary>A pointer to some items, and their number.</summary>
    unsafe struct Slice<T> where T : unmanaged
    {
        public IntPtr First;
        public nuint Count;

        public readonly T[] ToArray() => new ReadOnlySpan<T>((void*)First, (int)Count).ToArray();
    }

    static class Spans
    {
        public static ref T First<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        public static nuint Count<T>(this ReadOnlySpan<T> span) => (nuint)span.Length;

        /// <summary>For an array that C fills with so many items.</summary>
        public static ref T RoomFor<T>(this Span<T> span, long count)
        {
            if (span.Length < count) throw new ArgumentException($"the span needs room for {count} items");
            return ref MemoryMarshal.GetReference(span);
        }

        public static ref T OneForEach<T>(this ReadOnlySpan<T> span, ReadOnlySpan<Agent> agents)
        {
            if (span.Length != agents.Length) throw new ArgumentException("there must be one value for each agent");
            return ref span.First();
        }
    }
}
