package main

import (
	"os"
	"strings"
	"testing"

	"github.com/edgewise/edgewise/internal/testkit"
)

func TestTheManualHasTheTableOfDialects(t *testing.T) {
	manual := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/formats.md"))), "\r", "")
	if !strings.Contains(manual, formatsTable()) {
		t.Error(`docs/formats.md needs the table that "edgewise help formats" prints`)
	}
}
