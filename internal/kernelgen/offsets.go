package main

import (
	"go/types"
	"log"
	"strings"

	"golang.org/x/tools/go/packages"
)

// declarations are those of the package that a kernel is written for, so that no offset is spelled out twice.
type declarations struct {
	scope *types.Scope
	sizes types.Sizes
}

func loadDeclarations(dir string) declarations {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: dir}, ".")
	if err != nil {
		log.Fatal(err)
	}
	return declarations{scope: loaded[0].Types.Scope(), sizes: types.SizesFor("gc", "amd64")}
}

func (d declarations) sizeOf(typeName string) int {
	return int(d.sizes.Sizeof(d.scope.Lookup(typeName).Type()))
}

// offsetOf takes a path of fields, such as "job.key.base".
func (d declarations) offsetOf(path string) (offset int) {
	names := strings.Split(path, ".")
	at := d.scope.Lookup(names[0]).Type()
	for _, name := range names[1:] {
		offset, at = d.field(at.Underlying().(*types.Struct), name, offset)
	}
	return offset
}

// field returns the offset and the type of a field of a struct that begins at start.
func (d declarations) field(of *types.Struct, name string, start int) (int, types.Type) {
	var fields []*types.Var
	for field := range of.Fields() {
		fields = append(fields, field)
		if field.Name() == name {
			return start + int(d.sizes.Offsetsof(fields)[len(fields)-1]), field.Type()
		}
	}
	log.Fatalf("%s has no field %s", of, name)
	return 0, nil
}
