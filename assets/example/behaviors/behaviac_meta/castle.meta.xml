<?xml version="1.0" encoding="utf-8"?>
<meta>
  <types>
    <enumtype Type="Place" Namespace="" IsCustomized="true" DisplayName="Place" Desc="Somewhere in the castle that a guard can walk to.">
      <enum NativeValue="Gate" Value="Gate" DisplayName="Gate" Desc="The main gate." MemberValue="0" />
      <enum NativeValue="Tower" Value="Tower" DisplayName="Tower" Desc="The watchtower." MemberValue="1" />
      <enum NativeValue="Barracks" Value="Barracks" DisplayName="Barracks" Desc="Where guards rest." MemberValue="2" />
    </enumtype>
  </types>
  <agents>
    <agent classfullname="behaviac::Agent" DisplayName="behaviac::Agent" Desc="" IsRefType="true" IsImplemented="true" />
    <agent classfullname="Guard" base="behaviac::Agent" DisplayName="Guard" Desc="A soldier who keeps watch over the castle." IsRefType="true">
      <Member Name="health" DisplayName="health" Desc="Kept by the game: 100 is unhurt." Class="Guard" Type="int" TypeFullName="System.Int32" defaultvalue="100" Static="false" Public="true" Readonly="false" />
      <Member Name="stamina" DisplayName="stamina" Desc="Spent by walking and searching, and restored by rest." Class="Guard" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="100" Static="false" Public="true" Readonly="false" />
      <Member Name="alertness" DisplayName="alertness" Desc="Grows with every odd noise, until the guard goes to look." Class="Guard" Type="int" TypeFullName="System.Int32" IsCustomized="true" defaultvalue="0" Static="false" Public="true" Readonly="false" />
      <Method Name="MoveTo" DisplayName="Move to" Desc="Walks to a place. Runs until the guard arrives." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="place" Type="Place" TypeFullName="XMLPluginBehaviac.Place" DisplayName="place" Desc="Where to go." />
      </Method>
      <Method Name="LookAround" DisplayName="Look around" Desc="Turns on the spot, watching and listening." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false" />
      <Method Name="Search" DisplayName="Search" Desc="Combs the yard once." Class="Guard" ReturnType="behaviac::EBTStatus" ReturnTypeFullName="XMLPluginBehaviac.behaviac_EBTStatus" Static="false" Public="true" istask="false">
        <Param Name="speed" Type="float" TypeFullName="System.Single" DisplayName="speed" Desc="Metres a second." />
      </Method>
      <Method Name="Say" DisplayName="Say" Desc="Speaks a line aloud." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false">
        <Param Name="line" Type="string" TypeFullName="System.String" DisplayName="line" Desc="What to say." />
      </Method>
      <Method Name="SeesIntruder" DisplayName="Sees intruder" Desc="Whether a stranger is in plain sight." Class="Guard" ReturnType="bool" ReturnTypeFullName="System.Boolean" Static="false" Public="true" istask="false" />
      <Method Name="OpenGate" DisplayName="Open gate" Desc="Raises the portcullis." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="CloseGate" DisplayName="Close gate" Desc="Lowers the portcullis." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="false" />
      <Method Name="Investigate" DisplayName="Investigate" Desc="Finds out what made a noise." Class="Guard" ReturnType="void" ReturnTypeFullName="System.Void" Static="false" Public="true" istask="true">
        <Param Name="speed" Type="float" TypeFullName="System.Single" DisplayName="speed" Desc="Metres a second." />
      </Method>
    </agent>
  </agents>
  <instances />
</meta>