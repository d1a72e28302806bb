/* Memory of numbers as memory of vectors, and the reverse:
 *
 *     const kstub_mem_f32x4 *pixels;
 *     KSTUB_TRY(kstub_view(&pixels, &values));
 *
 * A view is a pointer to the same handle with another type. It owns nothing, and is valid for as
 * long as that handle stays where it is. */
#ifndef KSTUB_VIEW_H
#define KSTUB_VIEW_H

#include <kstub/status.h>
#include <kstub/type_checks.h>

/* Points `*view` at the handle `*memory`, and yields a kstub_status. Each is evaluated once.
 *
 * It fails to compile unless both have the same type of lane, or if it would drop a const. Memory
 * that isn't a whole number of the view's elements, that starts misaligned for them, or that is
 * borrowed is KSTUB_ERROR_INVALID_ARGUMENT. After a failure, `*view` points at a zeroed handle,
 * which every use refuses. */
#define kstub_view(view, memory)                                                                   \
    (KSTUB_CHECK_(kstub_check_view_lanes_, KSTUB_WRONG_VIEW_LANES_,                                \
                  KSTUB_SAME_POINTEE_((*(view))->kstub_lane_, (memory)->kstub_lane_)),             \
     KSTUB_CHECK_(kstub_check_view_const_, KSTUB_WRONG_VIEW_CONST_,                                \
                  KSTUB_IS_CONST_(*(view)) || !KSTUB_IS_CONST_(memory)),                           \
     kstub_mem_view(view, KSTUB_CONST_RAW_(memory), sizeof *(*(view))->element,                    \
                    __alignof__(*(*(view))->element)))

KSTUB_BEGIN_DECLS

/* What the macro calls. The last argument is the alignment of the view's elements. */
KSTUB_API kstub_status kstub_mem_view(void *pointer_address, const kstub_mem *memory,
                                      size_t element_size, size_t align);

KSTUB_END_DECLS

#define KSTUB_WRONG_VIEW_LANES_                                                                    \
    "kstub_view() needs handles to one type of number, such as f32 and f32x4; "                    \
    "kstub_slice_bytes() gives any type"
#define KSTUB_WRONG_VIEW_CONST_ "a view of a const handle must be a pointer to const"

#ifdef __cplusplus
extern "C++" {
KSTUB_DECLARE_CHECK_(kstub_check_view_lanes_, KSTUB_WRONG_VIEW_LANES_);
KSTUB_DECLARE_CHECK_(kstub_check_view_const_, KSTUB_WRONG_VIEW_CONST_);
kstub_answer_<true> kstub_is_const_(const void *);
kstub_answer_<false> kstub_is_const_(void *);
}
#define KSTUB_IS_CONST_(memory) (sizeof(kstub_is_const_(memory)) == 1)
#else
#define KSTUB_IS_CONST_(memory) _Generic(1 ? (memory) : (void *)1, const void *: 1, default: 0)
#endif

#endif
