//go:build !race

package picture

const stride = 1
