; Installs for the one user, so it needs no administrator. The events are elsewhere, and are never touched.
; scripts/downloads runs it beside the folder Adjutant, with -DVERSION.

Unicode true
; Wine on a 64-bit system cannot always run the usual 32-bit installer.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

Name "Adjutant"
OutFile "installer.exe"
BrandingText "Adjutant ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Adjutant"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Adjutant"
!define MUI_ICON "adjutant.ico"
!define MUI_UNICON "adjutant.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Adjutant.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Start Adjutant now"
!define MUI_FINISHPAGE_TITLE "Adjutant is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu, and opens in your web browser. It needs no internet."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your events stay in $LOCALAPPDATA\adjutant, and are there if you install Adjutant again."

!include LogicLib.nsh
!include MUI2.nsh
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be replaced or deleted.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\program\adjutant.exe"
    DetailPrint "Stopping Adjutant"
    nsExec::ExecToLog '"$INSTDIR\program\adjutant.exe" quit'
    Pop $0
    ${If} $0 == 1
      Abort "Adjutant is still running. Restart the computer, and try again."
    ${EndIf}
  ${EndIf}
  RMDir /r "$INSTDIR\program"
  RMDir /r "$INSTDIR\licences"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "Adjutant\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Adjutant.lnk" "$INSTDIR\Adjutant.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Adjutant"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Adjutant.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Adjutant.exe"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Adjutant.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
