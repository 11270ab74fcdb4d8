package web

import (
	"crypto/rand"
	"errors"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/class/roster"
	"github.com/recess/recess/internal/files"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
)

// teachersPage answers with something of a class. The desk refuses anybody but its teacher.
type teachersPage func(http.ResponseWriter, *http.Request, *session.Visit) error

func (l *Listener) asTeacher(page teachersPage) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(reportTime))
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(reportTime))
		client, err := l.forRequest(r)
		var v *session.Visit
		if err == nil {
			v, err = client.Visit(client.Life, session.Credentials{Browser: browserOf(r)})
		}
		if err == nil {
			defer v.Close()
			err = page(w, r, v)
		}
		if errors.Is(err, session.ErrSignedOut) {
			err = class.ErrNotTeacher
		}
		if err != nil {
			l.refuse(w, r, text.Sentence(err.Error()))
		}
	}
}

func sendSheet(w http.ResponseWriter, name string, rows [][]string) {
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
	_ = files.WriteCSV(w, rows, true) // a browser that has gone needs no answer
}

func sendMarks(w http.ResponseWriter, _ *http.Request, v *session.Visit) error {
	marks, err := v.Class.Desk().Marks(v.Context())
	if err == nil {
		sendSheet(w, "marks.csv", class.MarkSheet(marks))
	}
	return err
}

func sendWorkbook(w http.ResponseWriter, _ *http.Request, v *session.Visit) error {
	data, err := v.Class.Desk().Workbook(v.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": v.Class.Name() + " marks.xlsx"}))
	_, _ = w.Write(data) // a browser that has gone needs no answer
	return nil
}

const uploadPath = "/upload"

// takeRoster reads a list or a file that is the whole of a request's body, and tells the page where to look it over.
func (l *Listener) takeRoster(w http.ResponseWriter, r *http.Request, v *session.Visit) error {
	if !v.Account.Identity().Teacher() {
		return class.ErrNotTeacher
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, roster.MaxSize+1))
	if err == nil {
		err = v.Class.Desk().List(data)
	}
	if err == nil {
		l.answer(w, standing{Next: route.Preview.Address()}, nil)
	}
	return err
}

func sendStandings(w http.ResponseWriter, _ *http.Request, v *session.Visit) error {
	overview, err := v.Class.Desk().Look(v.Context())
	switch {
	case err != nil:
		return err
	case overview.Standings == nil:
		return errors.New("the class has had no tournament yet")
	}
	sendSheet(w, "standings.csv", overview.Standings.Sheet())
	return nil
}

// slips fill slips.html. With no pupils, it asks first.
type slips struct {
	class.Enrolment
	model.Addresses
}

// showSlips shows those that this browser last made, so a reload changes no code.
func (l *Listener) showSlips(w http.ResponseWriter, r *http.Request, v *session.Visit) error {
	enrolment, err := v.Class.Desk().SlipsFrom(v.Context(), slipsCookie.in(r))
	if err != nil {
		return err
	}
	addresses, err := v.Addresses(v.Context())
	if err != nil {
		return err
	}
	return l.pages.templates.ExecuteTemplate(w, "slips.html", slips{enrolment, addresses})
}

// makeSlips sends the page's own form on to [Listener.showSlips], so that a reload cannot post it again. A script gets the slips at once.
func (l *Listener) makeSlips(w http.ResponseWriter, r *http.Request, v *session.Visit) error {
	addresses, err := v.Addresses(v.Context())
	if err != nil {
		return err
	}
	secret := rand.Text()
	enrolment, err := v.Class.Desk().RecodeAllFrom(v.Context(), secret)
	if err != nil {
		return err
	}
	l.setCookie(w, r, slipsCookie, secret, untilClosed)
	if r.PostFormValue("page") != "" {
		http.Redirect(w, r, "slips", http.StatusSeeOther)
		return nil
	}
	return l.pages.templates.ExecuteTemplate(w, "slips.html", slips{enrolment, addresses})
}
