package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A server is a process that answers requests on its standard input with lines.
type server struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
}

func startServer(ctx context.Context, command ...string) (*server, error) {
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Stderr = os.Stderr
	in, inErr := process.StdinPipe()
	out, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &server{process, in, bufio.NewReader(out)}, process.Start()
}

func (s *server) stop() { _ = errors.Join(s.in.Close(), s.process.Wait()) }

func (s *server) ask(request string, lines int) ([]string, error) {
	_, err := io.WriteString(s.in, request)
	answer := make([]string, lines)
	for i := 0; i < lines && err == nil; i++ {
		answer[i], err = s.out.ReadString('\n')
	}
	if err != nil {
		return nil, fmt.Errorf("%s stopped at %.200q: %w", s.process.Path, request, err)
	}
	return answer, nil
}

// askSeconds makes a request whose answer is a time.
func (s *server) askSeconds(request string) (float64, error) {
	answer, err := s.ask(request, 1)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(strings.TrimSpace(answer[0]), 64)
}

// A job is one run of a program, from its start to its exit.
type job struct {
	command    []string
	dir, input string
}

type outcome struct {
	output          []byte
	processor, wall float64 // seconds
}

func (j job) run(ctx context.Context) (outcome, error) {
	var output, complaint bytes.Buffer
	process := exec.CommandContext(ctx, j.command[0], j.command[1:]...)
	process.Dir, process.Stdin, process.Stdout, process.Stderr = j.dir, strings.NewReader(j.input), &output, &complaint
	start := time.Now()
	if err := process.Run(); err != nil {
		return outcome{}, fmt.Errorf("%q: %w\n%s", j.command, err, &complaint)
	}
	used := process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	return outcome{output.Bytes(), used.Seconds(), time.Since(start).Seconds()}, nil
}
