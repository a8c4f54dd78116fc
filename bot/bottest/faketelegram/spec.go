package faketelegram

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// spec is the Bot API's reference in machine-readable form.
type spec struct {
	Methods map[string]shape
	Types   map[string]shape
}

// shape is a method's parameters or a type's fields, or a union of types.
type shape struct {
	Fields   []field
	Subtypes []string
}

type field struct {
	Name     string
	Types    []string
	Required bool
}

// upload stands for a file among a request's values.
type upload struct{}

// loadSpec looks in and above the working directory, and returns nil if it finds none.
var loadSpec = sync.OnceValues(func() (*spec, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for ; ; dir = filepath.Dir(dir) {
		data, err := os.ReadFile(filepath.Join(dir, "shared", "specs", "telegram-bot-api.json"))
		switch {
		case err == nil:
			s := new(spec)
			return s, json.Unmarshal(data, s)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		case dir == filepath.Dir(dir):
			return nil, nil
		}
	}
})

// ChecksSpec reports whether requests are checked against the specification.
func (s *Server) ChecksSpec() bool { return s.spec != nil }

// check returns the ways in which a request departs from the specification.
func (s *spec) check(method string, req request) []string {
	m, ok := s.Methods[method]
	if !ok {
		return []string{"no such method"}
	}
	values := map[string]any{}
	for name := range req.Values {
		values[name] = req.Get(name)
	}
	for name := range req.files {
		// An InputMedia names its own upload, which is then no parameter.
		if !strings.Contains(req.Get("media"), `"attach://`+name+`"`) {
			values[name] = upload{}
		}
	}
	// A form holds only strings: anything else is in one as JSON.
	for _, f := range m.Fields {
		if text, ok := values[f.Name].(string); ok && !slices.Contains(f.Types, "String") && json.Valid([]byte(text)) {
			var v any
			decoder := json.NewDecoder(strings.NewReader(text))
			decoder.UseNumber()
			if decoder.Decode(&v) == nil {
				values[f.Name] = v
			}
		}
	}
	return s.checkFields(m, values)
}

func (s *spec) checkFields(of shape, values map[string]any) (violations []string) {
	for name := range values {
		if !slices.ContainsFunc(of.Fields, func(f field) bool { return f.Name == name }) {
			violations = append(violations, "unknown field "+name)
		}
	}
	for _, f := range of.Fields {
		v, given := values[f.Name]
		switch {
		case !given && f.Required:
			violations = append(violations, "missing field "+f.Name)
		case given && !s.isOneOf(v, f.Types):
			violations = append(violations, fmt.Sprintf("field %s is not a valid %s: %v", f.Name, strings.Join(f.Types, " or "), v))
		}
	}
	return violations
}

func (s *spec) isOneOf(v any, types []string) bool {
	return slices.ContainsFunc(types, func(name string) bool { return s.is(v, name) })
}

func (s *spec) is(v any, name string) bool {
	if union := s.Types[name].Subtypes; len(union) > 0 {
		return s.isOneOf(v, union)
	}
	switch v := v.(type) {
	case string:
		return name == "String"
	case bool:
		return name == "Boolean"
	case upload:
		return name == "InputFile"
	case json.Number:
		_, err := strconv.ParseInt(v.String(), 10, 64)
		return name == "Float" || name == "Integer" && err == nil
	case []any:
		element, ok := strings.CutPrefix(name, "Array of ")
		return ok && !slices.ContainsFunc(v, func(e any) bool { return !s.is(e, element) })
	case map[string]any:
		t, ok := s.Types[name]
		return ok && len(s.checkFields(t, v)) == 0
	}
	return false
}
