package fakediscord

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// spec is what Discord's OpenAPI description says of the server's routes. A nil
// one checks nothing.
type spec struct {
	bodies  map[Route]*jsonschema.Schema
	queries map[Route][]string
}

// HasSpec reports whether requests are also checked against Discord's OpenAPI
// description, which is looked for in shared/specs beside each parent directory.
func (s *Server) HasSpec() bool { return s.spec != nil }

var loadSpec = sync.OnceValues(func() (*spec, error) {
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if data, err := os.ReadFile(filepath.Join(dir, "shared", "specs", "discord-openapi.json")); err == nil {
			return compileSpec(data)
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	return nil, err
})

func compileSpec(data []byte) (*spec, error) {
	const name = "urn:discord"
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, doc); err != nil {
		return nil, err
	}
	s := &spec{bodies: map[Route]*jsonschema.Schema{}, queries: map[Route][]string{}}
	for route := range endpoints {
		method, path, _ := strings.Cut(strings.ToLower(string(route)), " ")
		operation := lookUp(doc, "paths", path, method)
		if operation == nil {
			return nil, fmt.Errorf("the OpenAPI description has no %s", route)
		}
		parameters, _ := lookUp(operation, "parameters").([]any)
		for _, p := range parameters {
			s.queries[route] = append(s.queries[route], fmt.Sprint(lookUp(p, "name")))
		}
		if lookUp(operation, "requestBody") == nil {
			continue
		}
		pointer := "#/paths/" + url.PathEscape(strings.ReplaceAll(path, "/", "~1")) + "/" + method + "/requestBody/content/application~1json/schema"
		if s.bodies[route], err = compiler.Compile(name + pointer); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func lookUp(v any, keys ...string) any {
	for _, key := range keys {
		o, _ := v.(object)
		v = o[key]
	}
	return v
}

func (s *spec) check(route Route, c *call) *refusal {
	if s == nil {
		return nil
	}
	for name := range c.URL.Query() {
		if !slices.Contains(s.queries[route], name) {
			return invalid("OpenAPI has no parameter %q", name)
		}
	}
	if s.bodies[route] == nil {
		return nil
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(c.json))
	if err == nil {
		err = s.bodies[route].Validate(body)
	}
	if err != nil {
		return invalid("OpenAPI: %v", err)
	}
	return nil
}
