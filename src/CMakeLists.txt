file(GLOB sources CONFIGURE_DEPENDS core/*.cpp curve/*.cpp curve/text/*.cpp value/*.cpp batch/*.cpp tween/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS batch/kernels/*.cpp)

add_library(lissom STATIC ${sources})
add_library(lissom::lissom ALIAS lissom)

function(lissom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE -O2 -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(LISSOM_DETERMINISTIC)
    target_compile_definitions(${target} PUBLIC LISSOM_DETERMINISTIC=1)
    target_compile_options(${target} PUBLIC -ffp-contract=off)
  endif()
endfunction()

function(lissom_add_level level)
  set(target lissom_${level})
  string(TOUPPER ${level} name)
  add_library(${target} OBJECT ${kernel_sources})
  lissom_configure(${target})
  target_compile_definitions(${target} PRIVATE LISSOM_LEVEL=LISSOM_${name} NDEBUG)
  target_include_directories(${target} SYSTEM PRIVATE ${LISSOM_XSIMD_INCLUDE_DIR})
  # clang's `flatten` reaches only one call deep.
  target_compile_options(${target} PRIVATE -O3 -fno-trapping-math ${ARGN}
                         "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-mllvm -inline-threshold=20000>")
  target_sources(lissom PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

lissom_configure(lissom)
lissom_add_level(scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  lissom_add_level(sse2)
  lissom_add_level(avx2 -mavx2 -mfma)
  lissom_add_level(avx512 -mavx512f -mavx512dq -mavx512cd -mavx512bw -mavx512vl -mfma -mprefer-vector-width=512
                   # g++ 12 warns about its own AVX-512 headers.
                   "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
  target_compile_definitions(lissom PRIVATE LISSOM_HAS_X86_KERNELS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  lissom_add_level(neon)
  target_compile_definitions(lissom PRIVATE LISSOM_HAS_NEON_KERNELS)
endif()
