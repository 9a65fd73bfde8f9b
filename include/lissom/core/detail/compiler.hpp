// What Lissom asks of the compiler. Every header includes this before any code.
#pragma once

// MSVC keeps __cplusplus at 1997 by default. A missing file stops the compiler, where #error would let it go on.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#include <Lissom needs C++20 or later>
#endif

#include <version>

// For an older Apple system, std::pmr compiles and the program then fails to load.
#if defined(_LIBCPP_VERSION) && !defined(__cpp_lib_memory_resource)
#include <Lissom needs libc++ 16 or later, and on Apple systems a target of macOS 14 or iOS 17>
#endif

/// 1 for Microsoft's own compiler. clang-cl defines _MSC_VER too, but has clang's attributes and macros.
#if defined(_MSC_VER) && !defined(__clang__)
#define LISSOM_MSVC 1
#else
#define LISSOM_MSVC 0
#endif

/// 1 if the compiler says that it may reorder arithmetic, or assume that no number is NaN or infinite.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||  \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define LISSOM_FAST_MATH 1
#else
#define LISSOM_FAST_MATH 0
#endif

// Identical bits need each operation to round once, to the width of its type. The x87 unit keeps more digits.
#if defined(LISSOM_DETERMINISTIC) && LISSOM_DETERMINISTIC
#if LISSOM_FAST_MATH
#error "LISSOM_DETERMINISTIC cannot be combined with -ffast-math, its parts, or /fp:fast"
#elif LISSOM_MSVC && defined(_M_FP_CONTRACT)
#error "LISSOM_DETERMINISTIC cannot be combined with /fp:contract"
#elif LISSOM_MSVC && defined(_M_IX86_FP) && _M_IX86_FP < 2
#error "LISSOM_DETERMINISTIC cannot use x87 arithmetic: compile with /arch:SSE2"
#elif (defined(__i386__) || defined(__x86_64__)) && (!defined(__SSE2_MATH__) || __FLT_EVAL_METHOD__ < 0)
#error "LISSOM_DETERMINISTIC cannot use x87 arithmetic: compile with -msse2 -mfpmath=sse"
#endif
#endif

/// Inlines whatever the optimizer thinks. For small functions on a hot path.
#ifdef _MSC_VER
#define LISSOM_INLINE __forceinline
#else
#define LISSOM_INLINE [[gnu::always_inline]] inline
#endif

/// Inlines all that a function calls, or keeps a function out of line.
#if LISSOM_MSVC
#define LISSOM_FLATTEN [[msvc::flatten]]
#define LISSOM_NOINLINE __declspec(noinline)
#else
#define LISSOM_FLATTEN [[gnu::flatten]]
#define LISSOM_NOINLINE [[gnu::noinline]]
#endif

/// For a path that is seldom taken, which should stay out of its caller's way.
#ifdef __GNUC__
#define LISSOM_COLD [[gnu::cold]]
#else
#define LISSOM_COLD
#endif

/// Tells the optimizer of a condition that always holds.
#ifdef __GNUC__
#define LISSOM_ASSUME(condition) ((condition) ? static_cast<void>(0) : __builtin_unreachable())
#else
#define LISSOM_ASSUME(condition) __assume(condition)
#endif

/// Asks for the cache line at an address, ahead of its use.
#ifdef _MSC_VER
#define LISSOM_PREFETCH(address) static_cast<void>(address)
#else
#define LISSOM_PREFETCH(address) __builtin_prefetch(address)
#endif

/// Has the compiler check a printf format. To MinGW's g++, plain `printf` means Microsoft's, which lacks %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define LISSOM_PRINTF(format_at, first) [[gnu::format(gnu_printf, format_at, first)]]
#elif defined(__GNUC__) || defined(__clang__)
#define LISSOM_PRINTF(format_at, first) [[gnu::format(printf, format_at, first)]]
#else
#define LISSOM_PRINTF(format_at, first)
#endif
