package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"mancalabot/bot/input/question"
	"mancalabot/render"
)

type questionsCmd struct {
	Dir   string `default:"bot/input/question" type:"existingdir" help:"The folder of the examples and the model."`
	Check int    `placeholder:"N" help:"Write no model: train without every Nth example, and print those of them that are misread."`
}

func (questionsCmd) Help() string {
	return `The first of these shows what a model would misread, and the second rewrites model.gob. docs/extending.md describes the examples.

	lab questions --check 10
	lab questions`
}

func (c questionsCmd) Run() error {
	examples, err := question.ReadExamples(os.DirFS(filepath.Join(c.Dir, "examples")))
	if err != nil {
		return err
	}
	if c.Check > 1 {
		checkQuestions(examples, c.Check)
		return nil
	}
	var file bytes.Buffer
	if err := question.Train(examples).Write(&file); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Dir, "model.gob"), file.Bytes(), 0o644)
}

func checkQuestions(examples []question.Example, every int) {
	var taught, held []question.Example
	for i, e := range examples {
		if i%every == 0 {
			held = append(held, e)
		} else {
			taught = append(taught, e)
		}
	}
	model := question.Train(taught)
	var subjects, wrongForms, lostForms int
	for _, e := range held {
		read := model.Read(e.Text)
		best := read.Guesses[0]
		switch form := read.Form(e.Subject); {
		case best.Subject != e.Subject:
			subjects++
			fmt.Printf("%s\tread as %s (%.2f)\t%s\n", e.Subject, best.Subject, best.Chance, e.Text)
		case form == e.Form:
		case form == render.Open:
			lostForms++
		default:
			wrongForms++
			fmt.Printf("%s\tform %s read as %s\t%s\n", e.Subject, e.Form, form, e.Text)
		}
	}
	fmt.Printf("Of %d, %d got another subject, %d another form, and %d no form.\n", len(held), subjects, wrongForms, lostForms)
}
