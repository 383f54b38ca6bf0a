// What n2sim needs of libfmt, which Debian ships only as a shared library. That would bring in the
// shared libstdc++, and the two would double the time of `n2sim asm`. FMT_HEADER_ONLY would do the
// same for three seconds of compiling in every file.
#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE
namespace detail {

template dragonbox::decimal_fp<double> dragonbox::to_decimal<double>(double) noexcept;
template dragonbox::decimal_fp<float> dragonbox::to_decimal<float>(float) noexcept;
template char decimal_point_impl<char>(locale_ref);
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);

}  // namespace detail
FMT_END_NAMESPACE
