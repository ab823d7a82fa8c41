# Put SLEEF's source here, or name its folder: make SLEEF=path
SLEEF ?= sleef
HEADERS = $(SLEEF)/build/include

# SLEEF needs each product rounded before it is added.
qmr: qmr.cu quad.cuh $(HEADERS)/sleefquadinline_cuda.h
	nvcc -O2 -arch=sm_80 --fmad=false -I$(HEADERS) qmr.cu -o qmr

$(HEADERS)/sleefquadinline_cuda.h:
	cmake -S $(SLEEF) -B $(SLEEF)/build -DCMAKE_INSTALL_PREFIX=install -DSLEEF_BUILD_QUAD=ON \
	  -DSLEEF_BUILD_INLINE_HEADERS=ON -DSLEEF_BUILD_TESTS=OFF -DSLEEF_ENABLE_SSL=OFF \
	  -DSLEEF_ENABLE_AVX2=OFF -DSLEEF_ENABLE_AVX512F=OFF
	cmake --build $(SLEEF)/build --target quad_inline_headers
