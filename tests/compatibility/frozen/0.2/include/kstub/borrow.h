/* kstub_borrow(kstub_mem_f32, native): the caller's own buffer, as an argument of a stub.
 *
 * `native` is a CUdeviceptr or a cl_mem, which may be null; any other type fails to compile. The
 * result points at a temporary, so write it in the call. It has no device and no size, and a launch
 * skips those two checks for it. Needs neither the library nor a driver's header.
 *
 * kstub_borrow_pointer(kstub_mem_f32, pointer) is the same for a device address that is kept as a
 * `float *`. A pointer to another type fails to compile, except that kstub_mem takes any pointer. A
 * pointer to const gives a const handle, which suits only a kernel that doesn't write it. */
#ifndef KSTUB_BORROW_H
#define KSTUB_BORROW_H

#include <kstub/type_checks.h>

#define KSTUB_WRONG_NATIVE_                                                                        \
    "the buffer must be a CUdeviceptr or a cl_mem; cast an integer address to CUdeviceptr, and "   \
    "give a typed device pointer to kstub_borrow_pointer()"
#define KSTUB_WRONG_HANDLE_                                                                        \
    "the first argument of kstub_borrow() must be a handle type, such as kstub_mem_f32"

KSTUB_INLINE kstub_mem kstub_borrow_cuda_(unsigned long long native)
{
    kstub_mem memory = {{native}, NULL, KSTUB_UNKNOWN_BYTES, {0}};
    return memory;
}

KSTUB_INLINE kstub_mem kstub_borrow_opencl_(struct _cl_mem *native)
{
    return kstub_borrow_cuda_((uintptr_t)native);
}

KSTUB_INLINE kstub_mem kstub_borrow_address_(const void *pointer)
{
    return kstub_borrow_cuda_((uintptr_t)pointer);
}

#ifdef __cplusplus

extern "C++" {
/* Any other type becomes a handle, so that the compiler has no second error to report. */
template <class Handle, bool = sizeof(Handle) == sizeof(kstub_mem)> struct kstub_checked_handle_ {
    typedef Handle type;
};
template <class Other> struct kstub_checked_handle_<Other, false> {
    static_assert(sizeof(Other) == 0, KSTUB_WRONG_HANDLE_);
    typedef kstub_mem type;
};

template <class Handle> class kstub_borrowed_
{
  public:
    explicit kstub_borrowed_(unsigned long long native) : handle_{kstub_borrow_cuda_(native)}
    {
    }
    explicit kstub_borrowed_(struct _cl_mem *native) : handle_{kstub_borrow_opencl_(native)}
    {
    }
    template <class Other> explicit kstub_borrowed_(Other) : handle_()
    {
        static_assert(sizeof(Other) == 0, KSTUB_WRONG_NATIVE_);
    }
    Handle *get()
    {
        return &handle_;
    }

  private:
    Handle handle_;
};

template <class Handle, class Element> struct kstub_handle_for_ {
    typedef Handle type;
};
template <class Handle, class Element> struct kstub_handle_for_<Handle, const Element> {
    typedef const Handle type;
};

template <class Handle, class Element> void kstub_check_pointer_(Handle *, Element *pointer)
{
    static_assert(KSTUB_HOST_FITS_(static_cast<Handle *>(nullptr), pointer), KSTUB_WRONG_HOST_);
}
template <class Element> void kstub_check_pointer_(kstub_mem *, Element *)
{
}

template <class Handle, class Element>
kstub_borrowed_<typename kstub_handle_for_<Handle, Element>::type>
kstub_borrowed_pointer_(Element *pointer)
{
    kstub_check_pointer_(static_cast<Handle *>(nullptr), pointer);
    return kstub_borrowed_<typename kstub_handle_for_<Handle, Element>::type>(
        static_cast<unsigned long long>(reinterpret_cast<uintptr_t>(pointer)));
}
}

#define kstub_borrow(handle_type, native)                                                          \
    (kstub_borrowed_<typename kstub_checked_handle_<handle_type>::type>(native).get())
#define kstub_borrow_pointer(type, pointer) (kstub_borrowed_pointer_<type>(pointer).get())

#else

/* Takes what has been refused, so that the compiler has no second error to report. */
kstub_mem kstub_borrow_refused_(bool);

#define KSTUB_CHECK_BORROW_(type, native)                                                          \
    (KSTUB_CHECK_(kstub_check_handle_, KSTUB_WRONG_HANDLE_, sizeof(type) == sizeof(kstub_mem)),    \
     KSTUB_CHECK_(kstub_check_native_, KSTUB_WRONG_NATIVE_,                                        \
                  _Generic((native), unsigned long long: 1, struct _cl_mem *: 1, default: 0)))

/* An array of one, because that can be initialised from a whole kstub_mem. */
#define kstub_borrow(type, native)                                                                 \
    ((type *)(void *)(kstub_mem[1]){_Generic((KSTUB_CHECK_BORROW_(type, native), (native)),        \
                                        unsigned long long: kstub_borrow_cuda_,                    \
                                        struct _cl_mem *: kstub_borrow_opencl_,                    \
                                        default: kstub_borrow_refused_)(native)})

#define KSTUB_BORROWED_POINTER_(type, pointer)                                                     \
    ((type *)(void *)(kstub_mem[1]){kstub_borrow_address_(pointer)})

/* The conditional has the type void *, with the qualifiers of what `pointer` points at. */
#define kstub_borrow_pointer(type, pointer)                                                        \
    _Generic((KSTUB_CHECK_POINTER_((type *)0, pointer), 1 ? (pointer) : (void *)1),                \
        const void *: KSTUB_BORROWED_POINTER_(const type, pointer),                                \
        void *: KSTUB_BORROWED_POINTER_(type, pointer))

#endif

#endif
