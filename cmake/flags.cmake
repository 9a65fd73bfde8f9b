# The flags of the library's own code. They follow a parent project's on the command line, and so overrule them.
#
#   lissom_architectures          x86_64, arm64, both (macOS) or neither
#   lissom_flags                  for every file
#   lissom_kernel_flags           for every kernel
#   lissom_<level>_flags          for one level's kernels
#   lissom_deterministic_flags    passed on to consumers by LISSOM_DETERMINISTIC
include(CheckCXXSourceCompiles)

# The compiler is asked, because CMAKE_SYSTEM_PROCESSOR is wrong under -m32 and Visual Studio's -A.
function(lissom_detect architecture condition)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" LISSOM_TARGETS_${architecture})
  if(LISSOM_TARGETS_${architecture})
    set(lissom_architectures ${architecture} PARENT_SCOPE)
  endif()
endfunction()

set(lissom_architectures "")
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(lissom_architectures ${CMAKE_OSX_ARCHITECTURES})
else()
  lissom_detect(x86_64 "(defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)")
  lissom_detect(arm64 "defined(__aarch64__) || defined(_M_ARM64)")
endif()
list(LENGTH lissom_architectures lissom_architecture_count)

# Appends flags that only one architecture understands. A universal build runs one command for all of them.
function(lissom_append_for architecture variable)
  if(NOT architecture IN_LIST lissom_architectures)
    return()
  endif()
  if(lissom_architecture_count GREATER 1)
    list(TRANSFORM ARGN PREPEND "SHELL:-Xarch_${architecture} ")
  endif()
  set(${variable} ${${variable}} ${ARGN} PARENT_SCOPE)
endfunction()

if(MSVC)
  # /RTC cannot be combined with optimization, and a second /O or /arch draws a warning.
  foreach(configuration "" _DEBUG _RELEASE _RELWITHDEBINFO _MINSIZEREL)
    string(REGEX REPLACE "(^| )[/-](RTC[1csu]+|O[d12x]|Ob[0-3]|arch:[^ ]+|fp:[a-z]+|ZI)" ""
                         CMAKE_CXX_FLAGS${configuration} "${CMAKE_CXX_FLAGS${configuration}}")
  endforeach()
  # Policies CMP0184 and CMP0141 move /RTC and /ZI out of those flags, and into these variables.
  set(CMAKE_MSVC_RUNTIME_CHECKS "")
  if(CMAKE_MSVC_DEBUG_INFORMATION_FORMAT)
    string(REPLACE EditAndContinue ProgramDatabase CMAKE_MSVC_DEBUG_INFORMATION_FORMAT
                   "${CMAKE_MSVC_DEBUG_INFORMATION_FORMAT}")
  endif()
  set(lissom_flags /O2 /fp:precise /utf-8 /bigobj -D_CRT_SECURE_NO_WARNINGS)
  set(lissom_avx2_flags /arch:AVX2)
  set(lissom_avx512_flags /arch:AVX512)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(lissom_deterministic_flags /clang:-ffp-contract=off)
    list(APPEND lissom_flags ${lissom_deterministic_flags} -fno-lto)
  else()
    # From Visual Studio 2022 on, only /fp:fast and /fp:contract contract, and config.hpp refuses both.
    set(lissom_deterministic_flags "")
    # Warning 5030 is for [[gnu::...]] attributes.
    list(APPEND lissom_flags /Ob3 /GL- /wd5030)
  endif()
else()
  set(lissom_deterministic_flags -ffp-contract=off)
  set(lissom_flags -O2 -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
  # With a section each, the linker can drop the functions that a program does not reach.
  list(APPEND lissom_flags -ffunction-sections -fdata-sections)
  # -march undoes -march=native, and -mno-sse3 undoes any -mavx2 or the like.
  lissom_append_for(x86_64 lissom_flags -march=x86-64 -mno-sse3)
  set(lissom_kernel_flags -O3)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # This lets it vectorize the scalar level, whose selects it cannot see through.
    list(APPEND lissom_kernel_flags -fno-trapping-math)
    # A second, narrower copy of each loop for its last few elements would gain little for its size.
    list(APPEND lissom_kernel_flags --param=vect-epilogues-nomask=0)
  else()
    # clang would divide before a select, or convert lanes that hold no value, and so raise traps.
    lissom_append_for(x86_64 lissom_flags -ffp-exception-behavior=maytrap)
  endif()
  lissom_append_for(x86_64 lissom_avx2_flags -mavx2 -mfma)
  lissom_append_for(x86_64 lissom_avx512_flags -mavx512f -mavx512dq -mavx512cd -mavx512bw -mavx512vl -mfma
                    -mprefer-vector-width=512)
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # clang's `flatten` reaches only one call deep.
  list(APPEND lissom_kernel_flags "SHELL:-mllvm -inline-threshold=20000")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++'s `flatten` stops at functions that are always inlined, and leaves what they call out of line.
  list(APPEND lissom_kernel_flags -finline-limit=40000 --param=large-function-growth=10000
       --param=inline-unit-growth=10000 --param=large-stack-frame-growth=100000)
  # g++ 12 warns about its own AVX-512 headers.
  list(APPEND lissom_avx512_flags -Wno-uninitialized -Wno-maybe-uninitialized)
  if(WIN32)
    # g++ spills AVX registers with aligned moves to a stack that Windows aligns to 16 bytes only (GCC bug 54412).
    list(APPEND lissom_avx2_flags -Wa,-muse-unaligned-vector-move)
    list(APPEND lissom_avx512_flags -Wa,-muse-unaligned-vector-move)
  endif()
endif()
