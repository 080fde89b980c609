package run

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// job holds the command and its descendants. Windows ends them if wtk is killed,
// since its handle then closes.
var job windows.Handle

// tieAndResume puts a suspended command in the job, if the system allows that,
// and lets it run.
func tieAndResume(child *os.Process) error {
	var resumeErr error
	err := child.WithHandle(func(process uintptr) {
		job, _ = windows.CreateJobObject(nil, nil)
		limitJob(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE)
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
		if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(process); uint32(status) != 0 {
			resumeErr = windows.NTStatus(status)
		}
	})
	return errors.Join(err, resumeErr)
}

// wait gives the command's state once it ends. What it leaves running, such as
// a build daemon, may then outlive wtk.
func wait(child *os.Process) *os.ProcessState {
	state, _ := child.Wait()
	limitJob(0)
	return state
}

func limitJob(flags uint32) {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags | windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
}
