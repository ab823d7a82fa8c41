CUDA_HOME ?= /usr/local/cuda
NVCC      := $(CUDA_HOME)/bin/nvcc
NVCCFLAGS := -O2 -arch=sm_80 --fmad=false -lineinfo -Xcompiler -Wall
CXXFLAGS  := -O2 -I$(CUDA_HOME)/include

heat: main.o solver.o
	$(CXX) $^ -L$(CUDA_HOME)/lib64 -lcudart -o $@

solver.o: solver.cu solver.h
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

main.o: main.cpp solver.h
	$(CXX) $(CXXFLAGS) -c $< -o $@

clean:
	rm -f heat *.o
