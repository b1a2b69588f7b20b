package bench

import (
	"bytes"
	_ "embed"
	"html/template"
	"io"
)

//go:embed page.html
var pageSource string

// WriteHTML writes the plots and tables as one page that loads nothing else.
func (r Report) WriteHTML(w io.Writer) error {
	type figure struct {
		Caption string
		SVG     template.HTML
	}
	page := struct {
		Machines []string
		Figures  []figure
		Tables   []view
	}{Machines: r.machines()}
	plots, err := r.Plots()
	if err != nil {
		return err
	}
	for _, p := range plots {
		// gonum escapes each label. The XML prologue does not belong in a page.
		_, rest, _ := bytes.Cut(p.SVG, []byte("<svg"))
		page.Figures = append(page.Figures, figure{p.Caption, "<svg" + template.HTML(rest)})
	}
	for _, t := range r.Tables {
		page.Tables = append(page.Tables, t.view())
	}
	return template.Must(template.New("page").Parse(pageSource)).Execute(w, page)
}
