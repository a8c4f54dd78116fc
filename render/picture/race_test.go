//go:build race

package picture

// The race detector slows drawing some fifteen times, so the long loops take a sample.
const stride = 7
